"""What vp says, whichever front end shows it."""
