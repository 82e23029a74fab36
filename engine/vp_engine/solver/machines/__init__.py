"""Solving a machine: several lines, and any feature, from the rules that it declares."""
