"""The names of openings: a table of lines, and the search for a game's positions in it."""
