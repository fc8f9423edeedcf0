# The C twin of scores.py, which documents each name.

cdef enum:
    MAX_PLY = 120
    MATE = 30_000
    MATE_BOUND = MATE - 2000
    INFINITE = 31_000
    NO_SCORE = 32_000
    MAX_EVALUATION = 10_000
    LOSS = -1
    DRAW = 0
    WIN = 1
    UPPER = 1
    LOWER = 2
    EXACT = 3
    WAS_PV = 4

cdef inline bint is_mate(int score) noexcept nogil:
    return score >= <int>MATE_BOUND or score <= -<int>MATE_BOUND

cdef inline int with_bonus(int score, int bonus_cp) noexcept nogil:
    return score if is_mate(score) else score + bonus_cp

cdef inline int clamp(int value, int lowest, int highest) noexcept nogil:
    return max(lowest, min(highest, value))
