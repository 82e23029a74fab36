"""vp in a browser: HTTP around `vp_app.api`, and the guards on it."""
