"""Hints, reviews and draw offers. Its public names are exported by `chess_ai`."""
