"""Draws the board and its pieces."""
