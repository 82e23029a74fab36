"""What can be on the screen: play, a replay, drills, and the dialogs over them."""
