"""A review, told once as a document and then shown as text or as a page; or given as JSON."""
