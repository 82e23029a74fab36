"""The flow of play and of drills, for every front end: an intent goes in, an update comes out."""
