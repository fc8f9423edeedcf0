"""Teaches the opponent which moves people play."""
