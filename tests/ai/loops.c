/* Prints a line for each set of random weights, with the output of every loop that can run here. */

#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

static int8_t weights[CHESS_STACK];
static int16_t before[CHESS_WIDTH], ours[CHESS_WIDTH], theirs[CHESS_WIDTH];

#define PRINT(name)                                                                  \
    chess_add_sub_##name(ours, before, weights, 0, CHESS_WIDTH, CHESS_NO_ROW);       \
    chess_add_sub_##name(theirs, ours, weights, CHESS_NO_ROW, 0, 2 * CHESS_WIDTH);   \
    printf("%d ", chess_forward_##name(ours, theirs, weights));

int main(void) {
    for (int trial = 0; trial < 200; trial++) {
        /* From no active level to all of them, and from small weights to the largest. */
        int most = trial % 2 ? 127 : 6;
        for (int i = 0; i < CHESS_STACK; i++) weights[i] = rand() % (2 * most + 1) - most;
        for (int i = 0; i < CHESS_WIDTH; i++) before[i] = rand() % 400 + 4 * trial - 500;
        PRINT(plain)
#ifdef CHESS_HAS_AVX2
        if (CHESS_HAS_AVX2) { PRINT(avx2) }
        if (CHESS_HAS_AVX512) { PRINT(avx512) }
#endif
        puts("");
    }
}
