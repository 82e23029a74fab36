"""Finding, loading and testing plugins."""
