from chess_rules.core cimport bits, mating, movegen, notation
from chess_rules.core.board cimport Board
from chess_rules.core.record cimport Record

cpdef board_termination(Record record, draw_rules, bint seek_dead_position=*)
cpdef dict status_members(Record record, draw_rules, ending)
cpdef str check_square(Board board)
