"""Who plays: an assumption, shared by the `players` scenario and the capacity arithmetic."""

# The percentage of games at each level.
LEVEL_SHARES = {1: 10, 2: 15, 3: 20, 4: 25, 5: 15, 6: 9, 7: 4, 8: 2}
