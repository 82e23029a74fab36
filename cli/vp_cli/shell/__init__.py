"""The way in and out: flags, typed input, printed lines, plots and progress."""
