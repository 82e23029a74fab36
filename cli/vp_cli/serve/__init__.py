"""The table in a browser: a server on the presenter, and the page that it serves."""
