"""Reviews and strategy charts, set out for the terminal or as pages."""
