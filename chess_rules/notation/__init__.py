"""Reads chess as people and programs write it: FEN, a move, and lists of moves."""
