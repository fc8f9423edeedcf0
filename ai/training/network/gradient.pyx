"""The loss of the network on strips, and its gradient.

The sums of the hidden layer are updated from one position to the next, as in the engine. So is the
gradient: a row of weights is owed the gradients of the positions in which its man stood on the
board, which is a running total when he leaves, less that total when he came.
"""

import numpy as np

from training.network.arrays import aligned

from libc.math cimport expf, fabsf
from libc.string cimport memset

from chess_ai.engine cimport kernels
from chess_ai.engine.kernels cimport WIDTH
from chess_rules.core cimport bits
from chess_rules.core.bits cimport u16, u64
from training.network cimport strips

cdef float _STEEPNESS = kernels.SCALE_CP / 140.0  # turns a score into the logit of a win
cdef float _OUTLIER_ERROR = 0.15  # in win chance; a label that errs by more pulls no harder
# Win chances hardly tell a rook up from a queen up, so the plain error counts a little too.
cdef float _PLAIN_ERROR_WEIGHT = 0.004


cdef struct View:
    float* sums
    float* owed  # the running total of the gradients of the sums
    u64 men[12]


cdef class Gradient:
    """`rows` and `biases` are the weights, in the file's order. The others receive the gradient."""

    cdef float[:, ::1] _rows, _row_slopes
    cdef float[::1] _biases, _bias_slopes
    cdef View[kernels.PERSPECTIVES] _views  # each stays as its last position left it

    def __init__(self, rows, biases, row_slopes, bias_slopes):
        self._rows, self._biases = rows, biases
        self._row_slopes, self._bias_slopes = row_slopes, bias_slopes

    def add(self, const u16[:, ::1] batch):
        """Adds the gradient of the total loss, and gives the mean loss."""
        cdef float[:, :, ::1] space = aligned(np.zeros((kernels.PERSPECTIVES, 2, WIDTH), np.float32))
        cdef View* views[2]
        cdef u64[12] men
        cdef double loss = 0
        cdef int count = 0, perspective, strip, place, word, side
        for perspective in range(kernels.PERSPECTIVES):
            space[perspective, 0] = self._rows[kernels.BIAS_ROW]
            self._views[perspective].sums = &space[perspective, 0, 0]
            self._views[perspective].owed = &space[perspective, 1, 0]
        for strip in range(batch.shape[0]):
            memset(men, 0, sizeof(men))
            for place in range(strips.LENGTH):
                word = batch[strip, place]
                if word < strips.END:
                    men[word >> 6] ^= bits.bit(word & 63)
                elif word >= strips.SCORE:
                    for side in range(2):
                        king = bits.lowest(men[bits.piece_of(bits.KING, side)])
                        views[side] = self._follow(kernels.perspective(king, side), men)
                    loss += self._learn(views, word)
                    count += 1
        # Emptying the board pays what is still owed.
        memset(men, 0, sizeof(men))
        for perspective in range(kernels.PERSPECTIVES):
            _add(&self._row_slopes[kernels.BIAS_ROW, 0], 1, self._follow(perspective, men).owed)
        return loss / count

    cdef View* _follow(self, int perspective, const u64* men) noexcept:
        cdef View* view = &self._views[perspective]
        cdef int piece, square, row
        for piece in range(12):
            changed = men[piece] ^ view.men[piece]
            view.men[piece] = men[piece]
            while changed:
                square = bits.lowest(changed)
                changed &= changed - 1
                row = kernels.input_row(perspective, piece * 64 + square)
                sign = 1 if men[piece] >> square & 1 else -1
                _move(view, sign, &self._rows[row, 0], &self._row_slopes[row, 0])
        return view

    cdef float _learn(self, View** views, int label) noexcept:
        cdef int turn = label & strips.BLACK_TO_MOVE != 0, men = 0, piece, half
        cdef float target = <float>(label % strips.BLACK_TO_MOVE - strips.ZERO_CP) / kernels.SCALE_CP
        for piece in range(12):
            men += bits.count(views[0].men[piece])
        cdef int bucket = (men - 1) // 4, row = kernels.OUTPUT_ROW + 2 * bucket
        cdef float output = self._biases[bucket]
        for half in range(2):
            output += _activate(views[turn ^ half].sums, &self._rows[row + half, 0])

        cdef float chance = _win_chance(output), error = chance - _win_chance(target)
        cdef float slope = 2 * _within(error, _OUTLIER_ERROR) * _STEEPNESS * chance * (1 - chance)
        slope += _PLAIN_ERROR_WEIGHT * _within(output - target, 1)
        self._bias_slopes[bucket] += slope
        for half in range(2):
            _pass_back(
                views[turn ^ half],
                slope,
                &self._rows[row + half, 0],
                &self._row_slopes[row + half, 0],
            )
        return 2 * _huber(error, _OUTLIER_ERROR) + _PLAIN_ERROR_WEIGHT * _huber(output - target, 1)


cdef inline void _add(float* total, float factor, const float* row) noexcept:
    cdef int index
    for index in range(WIDTH):
        total[index] += factor * row[index]


cdef inline void _move(View* view, float sign, const float* weights, float* slopes) noexcept:
    """A man comes, with a `sign` of 1, or leaves."""
    cdef int index
    sums, owed = view.sums, view.owed
    for index in range(WIDTH):
        sums[index] += sign * weights[index]
        slopes[index] -= sign * owed[index]


cdef inline float _activate(const float* sums, const float* weights) noexcept:
    cdef float total = 0, level
    cdef int index
    for index in range(WIDTH):
        level = _level(sums[index])
        total += level * level * weights[index]
    return total


cdef inline void _pass_back(View* view, float slope, const float* weights, float* slopes) noexcept:
    cdef float level, rise, twice = 2 * slope, none = 0, full = 1
    cdef int index
    sums, owed = view.sums, view.owed
    for index in range(WIDTH):
        level = _level(sums[index])
        slopes[index] += slope * level * level
        rise = level if level < full else none
        owed[index] += twice * weights[index] * rise


cdef inline float _level(float total) noexcept:
    cdef float none = 0, full = 1
    return min(max(total, none), full)


cdef inline float _within(float value, float limit) noexcept:
    return min(max(value, -limit), limit)


cdef inline float _huber(float error, float limit) noexcept:
    cdef float near = fabsf(_within(error, limit))
    return near * (fabsf(error) - near / 2)


cdef inline float _win_chance(float score) noexcept:
    return 1 / (1 + expf(-_STEEPNESS * _within(score, 30)))
