"""Reading a pay table as a player gives it. A machine's pay table is called its glass."""
