"""Solving a machine: several lines, and any feature, from the table that it declares."""
