"""Cards and the ordinary ranking of poker hands."""
