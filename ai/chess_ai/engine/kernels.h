/* The network's inner loops, and what else the search needs from C.
 * kernels.py is the Python twin, and documents each name. */

#include <stdint.h>
#include <string.h>
#include <time.h>

#define CHESS_WIDTH 1024
#define CHESS_FIRST 16
#define CHESS_SECOND 32
#define CHESS_BLOCK 4
#define CHESS_ONE 128
#define CHESS_WEIGHT_ONE 64
#define CHESS_MOST_FIRST 32767
#define CHESS_SECOND_AT (CHESS_WIDTH * CHESS_FIRST)
#define CHESS_BIASES_AT (CHESS_SECOND_AT + 2 * CHESS_FIRST * CHESS_SECOND)
#define CHESS_OUTPUT_AT (CHESS_BIASES_AT + CHESS_FIRST + CHESS_SECOND)
#define CHESS_STACK (CHESS_BIASES_AT + 128)
#define CHESS_NO_ROW (-1)

#define CHESS_LOOP static inline __attribute__((always_inline))
#define CHESS_CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

/* Rows are the same or apart; they never overlap in part. */
#ifdef __clang__
#define CHESS_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define CHESS_INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

CHESS_LOOP void chess_add_sub_loop(int16_t *after, const int16_t *before, const int8_t *weights,
                                   int added, int removed, int captured) {
    static const int8_t nothing[CHESS_WIDTH] __attribute__((aligned(64)));
    const int8_t *plus = added == CHESS_NO_ROW ? nothing : weights + added;
    const int8_t *minus = removed == CHESS_NO_ROW ? nothing : weights + removed;
    if (captured == CHESS_NO_ROW) {
        CHESS_INDEPENDENT
        for (int i = 0; i < CHESS_WIDTH; i++) after[i] = before[i] + plus[i] - minus[i];
    } else {
        const int8_t *minus_too = weights + captured;
        CHESS_INDEPENDENT
        for (int i = 0; i < CHESS_WIDTH; i++)
            after[i] = before[i] + plus[i] - minus[i] - minus_too[i];
    }
}

/* Adds `count` levels, with their weights, to the sums of FIRST neurons. */
typedef void chess_layer(int32_t *sums, const uint8_t *levels, int count, const int8_t *weights);

typedef int16_t chess_pairs __attribute__((vector_size(16)));
typedef int32_t chess_fours __attribute__((vector_size(16)));

/* For any processor with vectors of 16 bytes. A lane holds two bytes, or four, and is split by
 * shifts. Levels are below 128, so no pair of products overflows. */
CHESS_LOOP void chess_layer_plain(int32_t *sums, const uint8_t *levels, int count,
                                  const int8_t *weights) {
    typedef uint16_t unsigned_pairs __attribute__((vector_size(16)));
    typedef uint32_t unsigned_fours __attribute__((vector_size(16)));
    uint16_t starts[CHESS_WIDTH / CHESS_BLOCK];
    int32_t block, active = 0;
    for (int i = 0; i < count; i += CHESS_BLOCK) {
        memcpy(&block, levels + i, CHESS_BLOCK);
        starts[active] = i;
        active += block != 0;
    }
    chess_fours totals[CHESS_FIRST / 4];
    memcpy(totals, sums, sizeof totals);
    for (int i = 0; i < active; i++) {
        memcpy(&block, levels + starts[i], CHESS_BLOCK);
        chess_pairs repeated = (chess_pairs)((chess_fours){0} + block), row;
        for (int j = 0; j < CHESS_FIRST / 4; j++) {
            memcpy(&row, weights + starts[i] * CHESS_FIRST + j * sizeof row, sizeof row);
            chess_pairs low = (chess_pairs)((unsigned_pairs)row << 8) >> 8;
            chess_fours both = (chess_fours)(low * (repeated & 255) + (row >> 8) * (repeated >> 8));
            totals[j] += ((chess_fours)((unsigned_fours)both << 16) >> 16) + (both >> 16);
        }
    }
    memcpy(sums, totals, sizeof totals);
}

CHESS_LOOP void chess_multiply_halves(uint8_t *levels, const int16_t *sums) {
    CHESS_INDEPENDENT
    for (int i = 0; i < CHESS_WIDTH / 2; i++) {
        int16_t left = sums[i] < 0 ? 0 : sums[i], right = sums[CHESS_WIDTH / 2 + i];
        right = right < 0 ? 0 : right;
        left = left < CHESS_ONE - 1 ? left : CHESS_ONE - 1;
        right = right < CHESS_ONE - 1 ? right : CHESS_ONE - 1;
        levels[i] = (uint16_t)(left * right) / CHESS_ONE;
    }
}

CHESS_LOOP int32_t chess_forward_loop(const int16_t *ours, const int16_t *theirs,
                                      const int8_t *stack, chess_layer layer) {
    uint8_t levels[CHESS_WIDTH + CHESS_BLOCK] __attribute__((aligned(64)));
    int32_t sums[CHESS_FIRST + CHESS_SECOND] __attribute__((aligned(64)));
    const int32_t full = CHESS_ONE * CHESS_WEIGHT_ONE;
    memset(levels + CHESS_WIDTH, 0, CHESS_BLOCK); /* a block that is never active */
    chess_multiply_halves(levels, ours);
    chess_multiply_halves(levels + CHESS_WIDTH / 2, theirs);
    for (int i = 0; i < CHESS_FIRST + CHESS_SECOND; i++)
        sums[i] = stack[CHESS_BIASES_AT + i] * CHESS_ONE;
    layer(sums, levels, CHESS_WIDTH, stack);

    for (int i = 0; i < CHESS_FIRST; i++) {
        int32_t sum = sums[i] = CHESS_CLAMP(sums[i], -CHESS_MOST_FIRST, CHESS_MOST_FIRST);
        uint32_t square = (uint32_t)(sum * sum) / (full * CHESS_WEIGHT_ONE);
        levels[i] = (uint32_t)CHESS_CLAMP(sum, 0, full - 1) / CHESS_WEIGHT_ONE;
        levels[CHESS_FIRST + i] = square < CHESS_ONE ? square : CHESS_ONE - 1;
    }
    for (int i = 0; i < CHESS_SECOND; i += CHESS_FIRST)
        layer(sums + CHESS_FIRST + i, levels, 2 * CHESS_FIRST,
              stack + CHESS_SECOND_AT + 2 * CHESS_FIRST * i);

    int32_t total = stack[CHESS_OUTPUT_AT + CHESS_FIRST + CHESS_SECOND] * full;
    for (int i = CHESS_FIRST; i < CHESS_FIRST + CHESS_SECOND; i++)
        sums[i] = CHESS_CLAMP(sums[i], 0, full);
    for (int i = 0; i < CHESS_FIRST + CHESS_SECOND; i++)
        total += sums[i] * stack[CHESS_OUTPUT_AT + i];
    return total >> __builtin_ctz(CHESS_WEIGHT_ONE);
}

/* The loops are compiled for AVX-512, for AVX2 and for any processor, by being inlined into callers
 * for each. The arithmetic is on integers, so all give the same results. `target_clones` is not
 * used because GCC and Clang accept it on different terms, and it needs glibc. */
#define CHESS_CALLERS(name, attributes, layer)                                                     \
    static inline attributes void chess_add_sub_##name(                                            \
        int16_t *after, const int16_t *before, const int8_t *weights, int a, int b, int c) {       \
        chess_add_sub_loop(after, before, weights, a, b, c);                                       \
    }                                                                                              \
    static inline attributes int32_t chess_forward_##name(                                         \
        const int16_t *ours, const int16_t *theirs, const int8_t *stack) {                         \
        return chess_forward_loop(ours, theirs, stack, layer);                                     \
    }

CHESS_CALLERS(plain, , chess_layer_plain)

#if defined(__x86_64__) && !defined(CHESS_NO_AVX)
#include <immintrin.h>
#define CHESS_AVX2 __attribute__((target("avx2,bmi")))
#define CHESS_AVX512 __attribute__((target("avx512bw,avx512vl,avx512vbmi2,avx512vnni")))

/* No compiler finds the instructions that multiply bytes and add their pairs. */
CHESS_LOOP CHESS_AVX2 void chess_layer_avx2(int32_t *sums, const uint8_t *levels, int count,
                                            const int8_t *weights) {
    __m256i totals[2];
    memcpy(totals, sums, sizeof totals);
    for (int start = 0; start < count; start += 64 * CHESS_BLOCK) {
        /* The second layer has so few blocks that all count as active. */
        uint64_t active = count < 64 * CHESS_BLOCK ? (1ULL << count / CHESS_BLOCK) - 1 : 0;
        for (int i = 0; i < 64 && count >= 64 * CHESS_BLOCK; i += 8) {
            __m256i blocks = _mm256_load_si256((__m256i *)(levels + start + i * CHESS_BLOCK));
            __m256i nonzero = _mm256_cmpgt_epi32(blocks, _mm256_setzero_si256());
            active |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(nonzero)) << i;
        }
        for (; active; active &= active - 1) {
            size_t i = start + _tzcnt_u64(active) * CHESS_BLOCK;
            int32_t block;
            memcpy(&block, levels + i, CHESS_BLOCK);
            for (int half = 0; half < 2; half++) {
                __m256i row = _mm256_loadu_si256((__m256i *)(weights + i * CHESS_FIRST) + half);
                __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(block), row);
                __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                totals[half] = _mm256_add_epi32(totals[half], fours);
            }
        }
    }
    memcpy(sums, totals, sizeof totals);
}

CHESS_LOOP CHESS_AVX512 __m512i chess_add_block(__m512i totals, const uint8_t *levels,
                                                const int8_t *weights, size_t i) {
    int32_t block;
    memcpy(&block, levels + i, CHESS_BLOCK);
    __m512i row = _mm512_loadu_si512(weights + i * CHESS_FIRST);
    return _mm512_dpbusd_epi32(totals, _mm512_set1_epi32(block), row);
}

/* Lists the active blocks first, and pads the list, so that the loop has one exit to mispredict. */
CHESS_LOOP CHESS_AVX512 void chess_layer_avx512(int32_t *sums, const uint8_t *levels, int count,
                                                const int8_t *weights) {
    __m512i a = _mm512_load_si512(sums), b = _mm512_setzero_si512(), c = b, d = b;
    uint16_t starts[CHESS_WIDTH / CHESS_BLOCK + 32], first[32];
    int active = 0;
    for (int i = 0; i < 32; i++) first[i] = i * CHESS_BLOCK;
    if (count < CHESS_WIDTH) {
        memcpy(starts, first, sizeof first);
        active = count / CHESS_BLOCK;
    } else {
        for (int i = 0; i < count; i += 32 * CHESS_BLOCK) {
            __m512i low = _mm512_load_si512(levels + i), high = _mm512_load_si512(levels + i + 64);
            __mmask32 mask = _mm512_kunpackw(_mm512_test_epi32_mask(high, high),
                                             _mm512_test_epi32_mask(low, low));
            __m512i all = _mm512_add_epi16(_mm512_loadu_si512(first), _mm512_set1_epi16(i));
            _mm512_storeu_si512(starts + active, _mm512_maskz_compress_epi16(mask, all));
            active += __builtin_popcount(mask);
        }
        for (int i = 0; i < 4; i++) starts[active + i] = CHESS_WIDTH;
    }
    for (int i = 0; i < active; i += 4) {
        a = chess_add_block(a, levels, weights, starts[i]);
        b = chess_add_block(b, levels, weights, starts[i + 1]);
        c = chess_add_block(c, levels, weights, starts[i + 2]);
        d = chess_add_block(d, levels, weights, starts[i + 3]);
    }
    _mm512_store_si512(sums, _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)));
}

CHESS_CALLERS(avx2, CHESS_AVX2, chess_layer_avx2)
CHESS_CALLERS(avx512, CHESS_AVX512, chess_layer_avx512)

#define CHESS_HAS __builtin_cpu_supports
#define CHESS_HAS_AVX2 (CHESS_HAS("avx2") && CHESS_HAS("bmi"))
#define CHESS_HAS_AVX512 (CHESS_HAS("avx512vbmi2") && CHESS_HAS("avx512vnni"))
#define CHESS_WIDEST(loop) \
    (CHESS_HAS_AVX512 ? loop##_avx512 : CHESS_HAS_AVX2 ? loop##_avx2 : loop##_plain)
#else
#define CHESS_WIDEST(loop) loop##_plain
#endif

static inline void chess_add_sub(int16_t *sums, int target, int source, const int8_t *weights,
                                 int added, int removed, int captured) {
    CHESS_WIDEST(chess_add_sub)(sums + target, sums + source, weights, added, removed, captured);
}

static inline int32_t chess_forward(const int16_t *sums, int ours, int theirs,
                                    const int8_t *weights, int start) {
    return CHESS_WIDEST(chess_forward)(sums + ours, sums + theirs, weights + start);
}

static inline int chess_aligned_start(const int16_t *values) {
    return (int)(-(uintptr_t)values % 64 / sizeof *values);
}

static inline double chess_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
