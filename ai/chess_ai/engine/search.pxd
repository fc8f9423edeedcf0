cimport cython

from chess_ai.engine cimport exchange, heuristics, kernels, scores
from chess_ai.engine.heuristics cimport History
from chess_ai.engine.picker cimport Picker
from chess_ai.engine.position cimport Position
from chess_ai.engine.settings cimport Settings
from chess_ai.engine.table cimport Table
from chess_rules.core cimport bits
from chess_rules.core.bits cimport u16
from chess_rules.core.board cimport Board

cdef int _NODES_PER_CLOCK_READING, _MAX_TRIED
cdef int[64] _LOGS


@cython.final
cdef class Search:
    cdef readonly Settings settings
    cdef readonly Table table
    cdef readonly History history
    cdef readonly Position position
    cdef readonly long long nodes, best_move_nodes
    cdef readonly int root_score
    cdef readonly bint stopped, out_of_time
    cdef public long long node_limit
    cdef public unsigned char[::1] stop_flag
    cdef Board _board
    cdef Picker _picker
    cdef double _deadline_ms
    cdef long long _next_clock_reading
    cdef int _root_depth, _root_count
    cdef u16[(scores.MAX_PLY + 1) * scores.MAX_PLY] _pv
    cdef int[scores.MAX_PLY + 1] _pv_lengths, _reductions
    cdef int[scores.MAX_PLY + 2] _cutoffs
    cdef bint[scores.MAX_PLY] _was_pv
    cdef int[scores.MAX_PLY] _evals
    cdef u16[scores.MAX_PLY * 32] _tried  # _MAX_TRIED for each ply
    cdef int[bits.MAX_MOVES] _root_moves, _root_bonuses

    cpdef int run(self, int depth, int alpha, int beta, int first_move)
    @cython.locals(is_pv=bint, hash_move=int, hash_score=int, hash_depth=int, hash_bound=int, raw=int, extension=int, probcut_beta=int, singular_beta=int, below=int, reduced=int, is_refuted=bint, is_deep=bint, is_far=bint)
    cdef int _search(self, int alpha, int beta, int depth, int ply, bint cut_node) noexcept nogil
    @cython.locals(is_mated=bint)
    cdef inline int _enter_node(self, int ply) noexcept nogil
    @cython.locals(was_poor=bint)
    cdef inline int _hindsight(self, int depth, int ply) noexcept nogil
    cdef int _probcut(self, int beta, int depth, int ply, bint cut_node, int raw) noexcept nogil
    cdef inline int _prune_node(self, int beta, int depth, int ply, bint cut_node, int estimate) noexcept nogil
    @cython.locals(best=int, tried=int, with_quiets=bint, left_out=bint, is_pv=bint, node_reduction=int, bonus=int, history=int, reduction=int, reduced=int, next_depth=int, score=int)
    cdef int _search_moves(self, int alpha, int beta, int depth, int ply, bint cut_node, int hash_move, int excluded, int extension) noexcept nogil
    cdef inline int _reduction(self, int depth, int tried) noexcept nogil
    @cython.locals(is_noisy=bint)
    cdef inline int _node_reduction(self, int ply, bint is_pv, bint cut_node, int hash_move) noexcept nogil
    cdef inline int _relief(self, int ply, bint is_quiet, int history) noexcept nogil
    @cython.locals(is_futile=bint)
    cdef inline bint _prunes_quiets(self, int alpha, int depth, int reduced, int ply, int tried) noexcept nogil
    @cython.locals(keeps_failing=bint)
    cdef inline bint _prunes(self, int move, bint is_quiet, int history, int depth, int reduced) noexcept nogil
    cdef inline int _null_window(self, int alpha, int depth, int reduction, int ply, bint cut_node, int best) noexcept nogil
    @cython.locals(raw=int, hash_score=int, hash_bound=int, best=int, stand_pat=int, best_move=int, tried=int, most=int, bound=int, in_check=bint, is_bare=bint, must_evade=bint, is_futile=bint)
    cdef int _quiesce(self, int alpha, int beta, int ply) noexcept nogil
    cdef inline void _make(self, int move, int ply) noexcept nogil
    @cython.locals(move=int, bound=int, flags=int, is_quiet=bint)
    cdef inline void _store(self, int alpha, int beta, int depth, int ply, int score, int raw) noexcept nogil
    cdef inline void _update_histories(self, int move, int depth, int ply, int tried) noexcept nogil
    cdef inline void _update_pv(self, int move, int ply) noexcept nogil
    cdef int _root_bonus(self, int move) noexcept nogil
    cdef inline int _corrected(self, int raw, int ply) noexcept nogil
    cdef inline bint _is_improving(self, int ply) noexcept nogil
    cdef inline bint _is_quiet(self, int move) noexcept nogil


cdef bint _bound_decides(int bound, int score, int threshold) noexcept nogil
cdef int _toward_beta(int score, int beta, int depth) noexcept nogil
