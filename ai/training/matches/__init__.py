"""Plays engines against each other, and rates them."""
