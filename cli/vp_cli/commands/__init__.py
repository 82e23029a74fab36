"""One module for each command. A module loads only when its command is called."""
