"""Machines whose lines each carry a queue of multipliers, and so have up to millions of states."""
