/* The network's two inner loops, and what else the search needs from C.
 * kernels.py is the Python twin, and documents each function. */

#include <stdint.h>
#include <time.h>

#define CHESS_WIDTH 512
#define CHESS_ONE 255

/* Each loop is compiled for AVX-512, for AVX2 and for any processor, by being inlined into a caller
 * for each. The arithmetic is on integers, so all give the same results. `target_clones` is not
 * used because GCC and Clang accept it on different terms, and it needs glibc.
 * VBMI2 is asked for only to leave out the early processors that AVX-512 slows down. */
#define CHESS_LOOP static inline __attribute__((always_inline))
#if defined(__x86_64__) && !defined(CHESS_NO_AVX)
#define CHESS_AVX512 static inline __attribute__((target("avx512bw")))
#define CHESS_AVX2 static inline __attribute__((target("avx2")))
#define CHESS_HAS(feature) __builtin_cpu_supports(feature)
#else
#define CHESS_AVX512 static inline
#define CHESS_AVX2 static inline
#define CHESS_HAS(feature) 0
#endif
#define CHESS_WIDEST(loop, ...)                             \
    (CHESS_HAS("avx512vbmi2") ? loop##_avx512(__VA_ARGS__)  \
     : CHESS_HAS("avx2")      ? loop##_avx2(__VA_ARGS__)    \
                              : loop##_loop(__VA_ARGS__))

/* Rows are the same or apart; they never overlap in part. */
#ifdef __clang__
#define CHESS_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define CHESS_INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

CHESS_LOOP void chess_add_sub_loop(int16_t *after, const int16_t *before, const int16_t *plus,
                                   const int16_t *minus, const int16_t *minus_too) {
    CHESS_INDEPENDENT
    for (int i = 0; i < CHESS_WIDTH; i++) after[i] = before[i] + plus[i] - minus[i] - minus_too[i];
}

CHESS_AVX2 void chess_add_sub_avx2(int16_t *after, const int16_t *before, const int16_t *plus,
                                   const int16_t *minus, const int16_t *minus_too) {
    chess_add_sub_loop(after, before, plus, minus, minus_too);
}

CHESS_AVX512 void chess_add_sub_avx512(int16_t *after, const int16_t *before, const int16_t *plus,
                                       const int16_t *minus, const int16_t *minus_too) {
    chess_add_sub_loop(after, before, plus, minus, minus_too);
}

static inline void chess_add_sub(int16_t *sums, int target, int source, const int16_t *weights,
                                 int added, int removed, int captured) {
    CHESS_WIDEST(chess_add_sub, sums + target, sums + source, weights + added, weights + removed,
                 weights + captured);
}

CHESS_LOOP int32_t chess_activate_loop(const int16_t *inputs, const int16_t *factors) {
    int32_t total = 0;
    CHESS_INDEPENDENT
    for (int i = 0; i < CHESS_WIDTH; i++) {
        int16_t level = inputs[i] < 0 ? 0 : inputs[i];
        level = level > CHESS_ONE ? CHESS_ONE : level;
        total += (int16_t)(level * factors[i]) * level;
    }
    return total;
}

CHESS_AVX2 int32_t chess_activate_avx2(const int16_t *inputs, const int16_t *factors) {
    return chess_activate_loop(inputs, factors);
}

CHESS_AVX512 int32_t chess_activate_avx512(const int16_t *inputs, const int16_t *factors) {
    return chess_activate_loop(inputs, factors);
}

static inline int32_t chess_activate(const int16_t *sums, int start, const int16_t *weights,
                                     int row) {
    return CHESS_WIDEST(chess_activate, sums + start, weights + row);
}

static inline int chess_aligned_start(const int16_t *values) {
    return (int)(-(uintptr_t)values % 64 / sizeof *values);
}

static inline double chess_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
