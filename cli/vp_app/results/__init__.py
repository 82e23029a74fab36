"""What each question has for an answer, as plain data. `--json` and the page both use it."""
