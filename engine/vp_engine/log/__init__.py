"""The log on disk: its lines, and how they are read and written safely."""
