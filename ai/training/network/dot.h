/* The teacher's inner loop. Compilers do not find the instruction that multiplies bytes. */

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* `length` is a multiple of 32. Levels are below 128, so two products fit in 16 bits. */
static inline int dot(const unsigned char *levels, const signed char *weights, int length) {
    int total = 0;
#ifdef __AVX2__
    __m256i lanes = _mm256_setzero_si256();
    for (int i = 0; i < length; i += 32) {
        __m256i pairs = _mm256_maddubs_epi16(_mm256_loadu_si256((const void *)(levels + i)),
                                             _mm256_loadu_si256((const void *)(weights + i)));
        lanes = _mm256_add_epi32(lanes, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    int parts[8];
    _mm256_storeu_si256((void *)parts, lanes);
    for (int i = 0; i < 8; i++) total += parts[i];
#else
    for (int i = 0; i < length; i++) total += levels[i] * weights[i];
#endif
    return total;
}
