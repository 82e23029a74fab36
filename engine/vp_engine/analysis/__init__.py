"""Exact analysis of draw poker."""
