"""What every game shares: events, state, the game protocol, the referee and the view."""
