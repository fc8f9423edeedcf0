# The C twin of kernels.py, which documents each name.

cdef extern from "kernels.h" nogil:
    enum:
        WIDTH "CHESS_WIDTH"
        ONE "CHESS_ONE"
        WEIGHT_ONE "CHESS_WEIGHT_ONE"
        STACK "CHESS_STACK"
        NO_ROW "CHESS_NO_ROW"

    void add_sub "chess_add_sub" (short* sums, int target, int source, const signed char* weights, int added, int removed, int captured)
    int forward "chess_forward" (short* sums, int ours, int theirs, const signed char* weights, int start)
    int aligned_start "chess_aligned_start" (short* values)
    void prefetch "__builtin_prefetch" (const void* address)
    double now_ms "chess_now_ms" ()

cdef enum:
    SCALE_CP = 240
    MEN = 768
    KING_BUCKETS = 10
    PERSPECTIVES = 4 * KING_BUCKETS
    STACKS_AT = KING_BUCKETS * MEN * WIDTH
    ALIGNMENT = 32

cdef inline int perspective(int king, int side) noexcept nogil:
    cdef int rank = king >> 3 ^ 7 * side, mirrored = king >> 2 & 1, file = king & 7 ^ 7 * mirrored
    cdef int bucket = 4 * rank + (file >> rank) if rank < 2 else min(4 + rank, 6 + (rank >> 1))
    return 4 * bucket + 2 * mirrored + side

cdef inline int input_row(int perspective, int man) noexcept nogil:
    return ((perspective >> 2) * MEN + (man ^ 0b1111000 * (perspective & 1) ^ 7 * (perspective >> 1 & 1))) * WIDTH
