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
    INPUTS = 768
    BUCKETS = 8
    OUTPUT_ONE = 64
    SCALE_CP = 200
    BIAS_ROW = INPUTS
    OUTPUT_ROW = BIAS_ROW + 1
    ZERO_ROW = OUTPUT_ROW + 2 * BUCKETS
    ROWS = ZERO_ROW + 1
    ALIGNMENT = 32
