import pytest

pytest.importorskip("numpy", reason="needs `make training`")

from training.matches import calibrate, match, people, predictions, ratings


def test_elo_and_its_margin():
    elo, margin = ratings.difference([1, 0.5] * 5000)
    assert elo == pytest.approx(191, abs=1)
    assert margin == pytest.approx(4.5, abs=0.1)


def test_the_sequential_test_needs_evidence():
    decisive = ratings.DECISIVE_LOG_LIKELIHOOD
    assert abs(ratings.log_likelihood_ratio([1, 0.75], 0, 20)) < decisive
    assert ratings.log_likelihood_ratio([0.75, 0.5] * 100, 0, 20) > decisive
    assert ratings.log_likelihood_ratio([0.25, 0.75] * 1000, 0, 20) < -decisive


def test_ratings_chain_from_an_anchor():
    three_to_one = [1, 0.5] * 5000
    fitted = ratings.fit(
        {("a", "anchor"): three_to_one, ("b", "a"): three_to_one}, {"anchor": 1000}
    )
    assert [round(fitted[name].elo, -1) for name in "ab"] == [1190, 1380]
    assert fitted["b"].margin > fitted["a"].margin


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ([700] * 6, 1),
        ([-700] * 6, 0),
        ([700] * 5, None),
        ([700, None] * 3, None),
        ([0] * 70, 0.5),
        ([0] * 20, None),
    ],
)
def test_adjudication(scores, result):
    assert match.agreed_result(scores) == result


def test_a_match_between_real_engines():
    strong, weak = calibrate.rated_player(1900), calibrate.rated_player(300)
    assert match.play_match(strong, weak, match.Terms(pairs=2, jobs=1)) == [1, 1]


def test_levels_are_compared_with_people(tmp_path, capsys):
    path = tmp_path / "games.pgn"
    moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 d6 5. Qb3 Qe7 6. Nxe5 Kf8 7. Nxf7 Qxf7 *"
    tags = '[Event "Rated {} game"]\n[WhiteElo "1000"]\n[BlackElo "1100"]\n\n'
    path.write_text("\n\n".join(tags.format(pace) + moves for pace in ("Blitz", "Bullet")))
    decisions = list(people.decisions_in(path))
    assert [(each.move, each.rating) for each in decisions[:2]] == [("f3e5", 1000), ("e8f8", 1100)]
    same, gain = people.compare(decisions[0], seed=1)[-1]
    assert (same, gain > 0.1) == (False, True)
    people.main([str(path)])
    assert "| 1050 | 4 |" in capsys.readouterr().out


def test_predictions_are_checked_against_people(tmp_path, capsys):
    """Anyone takes the queen, and nobody then walks their king out."""
    path = tmp_path / "games.pgn"
    moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 d6 5. d3 Qg5 6. Bxg5 Kd7 *"
    path.write_text(f'[WhiteElo "1500"]\n[BlackElo "1500"]\n\n{moves}')
    assert [predictions.guess(each).is_right for each in people.decisions_in(path)] == [True, False]
    predictions.main([str(path)])
    last = capsys.readouterr().out.splitlines()[-1]
    assert last.startswith("| All | 2 |")
    assert last.endswith("| 50.0% |")
