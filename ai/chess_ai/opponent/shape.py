"""The sizes of the policy network. Compiled code uses `shape.pxd`."""

POSITION_FEATURES = 44  # the rows that hold for a position, out of POSITION_ROWS
POSITION_ROWS = 1926
MOVE_FEATURES = 35
MOVE_ROWS = 5661
SQUARE_ROWS = 768  # a move's first two tables: its man on the target, and on the origin
MIDDLE_RATING = 1500  # one more input is the skill: the rating's distance from this
RATING_PER_SKILL = 400

CONTEXT = 128  # neurons for the position
FIRST = 96  # neurons in the first layer for each move
SECOND = 32

SHIFT = 6
ONE = 1 << SHIFT  # a weight, an activation or a logit of 1.0
CEILING = 8 * ONE  # of an activation

# Where each block of the weights starts. A block is a row of outputs for each of its inputs.
POSITION_AT = 0
RATING_AT = POSITION_AT + POSITION_ROWS * CONTEXT
CONTEXT_AT = RATING_AT + CONTEXT
MOVE_AT = CONTEXT_AT + CONTEXT * FIRST
SECOND_AT = MOVE_AT + MOVE_ROWS * FIRST
BIAS_AT = SECOND_AT + FIRST * SECOND
OUTPUT_AT = BIAS_AT + SECOND
SQUARE_AT = OUTPUT_AT + SECOND
WEIGHTS = SQUARE_AT + SQUARE_ROWS * CONTEXT
