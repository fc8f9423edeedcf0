# The C twin of strips.py, which documents each name.

cdef enum:
    LENGTH = 192
    SCORE = 1 << 15
    BLACK_TO_MOVE = 1 << 14
    ZERO_CP = 1 << 13
    END = 768
