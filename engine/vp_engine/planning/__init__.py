"""Choosing a machine and planning a trip: comparisons, progressives, and the risk of ruin."""
