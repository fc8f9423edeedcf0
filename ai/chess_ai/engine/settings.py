"""Every number of the search that games decide. `training.matches.tune` moves them by name."""


class Settings:
    """Each is a positive integer. Margins that grow with depth are for each ply of it."""

    def __init__(self) -> None:
        # Pruning of nodes
        self.reverse_futility_depth = 8
        self.reverse_futility_cp = 44
        self.improving_cp = 27
        self.null_move_depth = 3
        self.null_move_reduction = 4
        self.null_move_depth_per_ply = 3
        self.null_move_cp_per_ply = 85
        self.probcut_depth = 5
        self.probcut_reduction = 4
        self.probcut_cp = 80

        # Pruning of moves
        self.late_move_count = 4
        self.futility_depth = 8
        self.futility_base_cp = 54
        self.futility_cp = 39
        self.history_pruning_depth = 4
        self.history_pruning_score = 4600
        self.quiet_see_cp = 26
        self.noisy_see_cp = 105
        self.quiescence_futility_cp = 77
        self.quiescence_moves = 3

        # Extensions, and reductions by whole plies
        self.singular_depth = 6
        self.singular_sixteenths_cp = 16
        self.double_extension_cp = 10
        self.iir_depth = 3
        self.hindsight_cp = 60
        self.deeper_cp = 43
        self.shallower_cp = 3

        # Late move reductions, in sixteenths of a ply
        self.base_reduction = 13
        self.growth_percent = 40  # of a ply, times the logarithms of the depth and the moves tried
        self.cut_node_reduction = 23
        self.worsening_reduction = 12
        self.noisy_hash_reduction = 10
        self.cutoffs_reduction = 7
        self.pv_relief = 8
        self.was_pv_relief = 12
        self.check_relief = 14
        self.noisy_relief = 17
        self.history_per_ply = 10_000

        # Histories and move ordering
        self.bonus_per_depth = 275
        self.bonus_offset = 165
        self.max_bonus = 2000
        self.malus_sixteenths = 24
        self.main_history_sixteenths = 10
        self.fail_low_eighths = 3
        self.surprise_eighths = 9
        self.usual_loss_cp = 20  # of a quiet move, by the evaluation, which counts having the move
        self.bonus_per_cp = 32
        self.max_evaluation_bonus = 1400
        self.victim_weight = 19
        self.check_score = 16_000

        # The evaluation
        self.correction_per_cp = 25  # table units, summed over the features, for one centipawn
        self.correction_percent = 40  # of an error, for each ply of depth
        self.damping_plies = 220  # without progress, after which an advantage counts for nothing

        # Aspiration windows
        self.aspiration_depth = 4
        self.aspiration_cp = 11
        self.widening_percent = 50

        # Time, in percent
        self.expected_moves = 26
        self.increment_percent = 80
        self.target_percent = 75  # of a move's share of the clock
        self.most_percent = 400
        self.unstable_percent = 150
        self.stable_percent = 74
        self.rivalled_percent = 180  # if the best move took none of the nodes
        self.unrivalled_percent = 66  # if it took all
        self.fall_cp = 90  # a fall in the score by so much would double the time
        self.rising_percent = 75
        self.falling_percent = 160
