# The C twin of kernels.py, which documents each name.

cdef extern from "kernels.h" nogil:
    enum:
        WIDTH "CHESS_WIDTH"
        ONE "CHESS_ONE"

    void add_sub "chess_add_sub" (short* sums, int target, int source, short* weights, int added, int removed, int captured)
    int activate "chess_activate" (short* sums, int start, short* weights, int row)
    int aligned_start "chess_aligned_start" (short* values)
    void prefetch "__builtin_prefetch" (void* address)
    double now_ms "chess_now_ms" ()

cdef enum:
    MEN = 768
    KING_BUCKETS = 6
    INPUTS = KING_BUCKETS * MEN
    PERSPECTIVES = 4 * KING_BUCKETS
    OUTPUT_BUCKETS = 8
    OUTPUT_ONE = 64
    SCALE_CP = 200
    BIAS_ROW = INPUTS
    OUTPUT_ROW = BIAS_ROW + 1
    ZERO_ROW = OUTPUT_ROW + 2 * OUTPUT_BUCKETS
    ROWS = ZERO_ROW + 1
    ALIGNMENT = 32

cdef inline int perspective(int king, int side) noexcept nogil:
    cdef int rank = king >> 3 ^ 7 * side, mirrored = king >> 2 & 1
    cdef int bucket = 2 * rank + (king >> 1 & 1 ^ mirrored) if rank < 2 else 4 + (rank >> 2)
    return 4 * bucket + 2 * mirrored + side

cdef inline int input_row(int perspective, int man) noexcept nogil:
    return (perspective >> 2) * MEN + (man ^ 0b1111000 * (perspective & 1) ^ 7 * (perspective >> 1 & 1))
