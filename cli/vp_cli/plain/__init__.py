"""The plain dialogue: one line in, a few lines out. It suits pipes and screen readers."""
