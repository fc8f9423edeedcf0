# The C twin of kernels.py, which documents each name.

cdef extern from "kernels.h" nogil:
    enum:
        WIDTH "CHESS_WIDTH"
        ONE "CHESS_ONE"

    void shift "chess_shift" (short* sums, int target, int source, short* weights, int added, int removed, int captured)
    int activate "chess_activate" (short* sums, int start, short* weights, int row)
    int aligned_start "chess_aligned_start" (short* values)
    void prefetch "__builtin_prefetch" (void* address)
    double now_ms "chess_now_ms" ()

cdef enum:
    MEN = 768
    ZONES = 6
    INPUTS = ZONES * MEN
    OUTLOOKS = 4 * ZONES
    BUCKETS = 8
    OUTPUT_ONE = 64
    SCALE_CP = 200
    BIAS_ROW = INPUTS
    OUTPUT_ROW = BIAS_ROW + 1
    ZERO_ROW = OUTPUT_ROW + 2 * BUCKETS
    ROWS = ZERO_ROW + 1
    ALIGNMENT = 32

cdef inline int outlook(int king, int side) noexcept nogil:
    cdef int rank = king >> 3 ^ 7 * side, mirrored = king >> 2 & 1
    cdef int zone = 2 * rank + (king >> 1 & 1 ^ mirrored) if rank < 2 else 4 + (rank >> 2)
    return 4 * zone + 2 * mirrored + side

cdef inline int input_row(int outlook, int man) noexcept nogil:
    return (outlook >> 2) * MEN + (man ^ 0b1111000 * (outlook & 1) ^ 7 * (outlook >> 1 & 1))
