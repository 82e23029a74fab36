"""Reviews and charts, each told once and then shown as text, as a page, or as JSON."""
