"""Drawing on a canvas. Nothing here knows of keys, sessions or time."""
