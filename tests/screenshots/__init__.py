"""Pictures of the real app for the docs: `python -m tests.screenshots`."""
