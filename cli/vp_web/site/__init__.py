"""Builds the offline app's site. `make site` runs it, from a clone."""
