"""The exact value of every hold, and of machines with memory."""
