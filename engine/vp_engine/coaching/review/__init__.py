"""Going over a log: what was skill, and what was luck. `reviewer.review` does it."""
