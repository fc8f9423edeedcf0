/* The network's two inner loops, and what else the search needs from C.
 * kernels.py is the Python twin, and documents each function. */

#include <stdint.h>
#include <time.h>

#define CHESS_WIDTH 256
#define CHESS_ONE 255

/* The loader picks the AVX2 clone where the processor has it. The arithmetic is on integers, so
 * both clones give the same results. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(CHESS_NO_AVX2)
#define CHESS_VECTORISED __attribute__((target_clones("avx2", "default"), unused))
#else
#define CHESS_VECTORISED __attribute__((unused))
#endif

CHESS_VECTORISED static void chess_shift(int16_t *sums, int target, int source,
                                         const int16_t *weights, int added, int removed,
                                         int captured) {
    int16_t *after = sums + target;
    const int16_t *before = sums + source, *plus = weights + added;
    const int16_t *minus = weights + removed, *minus_too = weights + captured;
#pragma GCC ivdep
#pragma GCC unroll 4
    for (int i = 0; i < CHESS_WIDTH; i++) after[i] = before[i] + plus[i] - minus[i] - minus_too[i];
}

CHESS_VECTORISED static int32_t chess_activate(const int16_t *sums, int start,
                                               const int16_t *weights, int row) {
    const int16_t *inputs = sums + start, *factors = weights + row;
    int32_t total = 0;
#pragma GCC unroll 4
    for (int i = 0; i < CHESS_WIDTH; i++) {
        int16_t level = inputs[i] < 0 ? 0 : inputs[i];
        level = level > CHESS_ONE ? CHESS_ONE : level;
        total += (int16_t)(level * factors[i]) * level;
    }
    return total;
}

static inline int chess_aligned_start(const int16_t *values) {
    return (int)(-(uintptr_t)values % 64 / sizeof *values);
}

static inline double chess_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
