cimport cython


@cython.final
cdef class Settings:
    cdef public int reverse_futility_depth, reverse_futility_cp, improving_cp, null_move_depth
    cdef public int null_move_reduction, null_move_depth_per_ply, null_move_cp_per_ply
    cdef public int probcut_depth, probcut_reduction, probcut_cp
    cdef public int late_move_count, futility_depth, futility_base_cp, futility_cp
    cdef public int history_pruning_depth, history_pruning_score, quiet_see_cp, noisy_see_cp
    cdef public int quiescence_futility_cp, quiescence_moves
    cdef public int singular_depth, singular_sixteenths_cp, double_extension_cp, iir_depth
    cdef public int hindsight_cp, deeper_cp, shallower_cp
    cdef public int base_reduction, growth_percent, cut_node_reduction, worsening_reduction
    cdef public int noisy_hash_reduction, cutoffs_reduction, pv_relief, was_pv_relief
    cdef public int check_relief, noisy_relief, history_per_ply
    cdef public int bonus_per_depth, bonus_offset, max_bonus, malus_sixteenths
    cdef public int main_history_sixteenths, fail_low_eighths, surprise_eighths, usual_loss_cp
    cdef public int bonus_per_cp, max_evaluation_bonus, victim_weight, check_score
    cdef public int correction_per_cp, correction_percent, damping_plies
    cdef public int aspiration_depth, aspiration_cp, widening_percent
    cdef public int expected_moves, increment_percent, target_percent, most_percent
    cdef public int unstable_percent, stable_percent, rivalled_percent, unrivalled_percent
    cdef public int fall_cp, rising_percent, falling_percent
