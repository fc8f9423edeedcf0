"""Names the tactical ideas in a line. `ideas.idea_of` is the way in.

`course` follows the pieces through the line, `geometry` reads a single board, `tactics` and `mates`
recognise the motifs, and `sentences` explains them.
"""
