"""Intervals, tests and the few distribution functions that they need."""
