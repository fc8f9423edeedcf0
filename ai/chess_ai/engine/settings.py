"""Every number of the search that games decide. `training.matches.tune` moves them by name."""


class Settings:
    """Each is a positive integer. Margins that grow with depth are for each ply of it."""

    def __init__(self) -> None:
        # Pruning of nodes
        self.reverse_futility_depth = 8
        self.reverse_futility_cp = 52
        self.improving_cp = 35
        self.null_move_depth = 3
        self.null_move_reduction = 4
        self.null_move_depth_per_ply = 3
        self.null_move_cp_per_ply = 103
        self.probcut_depth = 5
        self.probcut_reduction = 4
        self.probcut_cp = 100

        # Pruning of moves
        self.late_move_count = 4
        self.futility_depth = 8
        self.futility_base_cp = 65
        self.futility_cp = 41
        self.history_pruning_depth = 4
        self.history_pruning_score = 4841
        self.quiet_see_cp = 28
        self.noisy_see_cp = 114
        self.quiescence_futility_cp = 79
        self.quiescence_moves = 3

        # Extensions, and reductions by whole plies
        self.singular_depth = 5
        self.singular_sixteenths_cp = 20
        self.double_extension_cp = 13
        self.iir_depth = 3
        self.hindsight_cp = 67
        self.deeper_cp = 50
        self.shallower_cp = 5

        # Late move reductions, in sixteenths of a ply
        self.base_reduction = 14
        self.growth_percent = 42  # of a ply, times the logarithms of the depth and the moves tried
        self.cut_node_reduction = 21
        self.worsening_reduction = 12
        self.noisy_hash_reduction = 10
        self.cutoffs_reduction = 7
        self.pv_relief = 8
        self.was_pv_relief = 11
        self.check_relief = 14
        self.noisy_relief = 16
        self.history_per_ply = 10_400

        # Histories and move ordering
        self.bonus_per_depth = 313
        self.bonus_offset = 167
        self.max_bonus = 1902
        self.malus_sixteenths = 23
        self.main_history_sixteenths = 10
        self.fail_low_eighths = 3
        self.surprise_eighths = 11
        self.usual_loss_cp = 23  # of a quiet move, by the evaluation, which counts having the move
        self.bonus_per_cp = 27
        self.max_evaluation_bonus = 1455
        self.victim_weight = 17
        self.check_score = 18_513

        # The evaluation
        self.correction_per_cp = 22  # table units, summed over the features, for one centipawn
        self.correction_percent = 35  # of an error, for each ply of depth
        self.damping_plies = 211  # without progress, after which an advantage counts for nothing

        # Aspiration windows
        self.aspiration_depth = 4
        self.aspiration_cp = 14
        self.widening_percent = 52

        # Time, in percent
        self.expected_moves = 25
        self.increment_percent = 92
        self.target_percent = 68  # of a move's share of the clock
        self.most_percent = 372
        self.unstable_percent = 163
        self.stable_percent = 53
        self.rivalled_percent = 177  # if the best move took none of the nodes
        self.unrivalled_percent = 61  # if it took all
        self.fall_cp = 92  # a fall in the score by so much would double the time
        self.rising_percent = 73
        self.falling_percent = 161
