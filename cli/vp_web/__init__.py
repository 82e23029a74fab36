"""The page: plain files that a host serves as they are."""
