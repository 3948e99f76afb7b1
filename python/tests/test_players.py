"""Players with Python functions, and round-by-round data."""

import pickle
import random

import numpy as np
import pyarrow.parquet as pq
import pytest

import cutcard

RUN = {"rounds": 20_000, "seed": 1}


def figures(player, **arguments):
    report = cutcard.simulate(players=player, **(RUN | arguments)).players[-1]
    return report.ev, report.sd, report.average_bet


def odd_move(turn):
    if turn.pair and turn.count >= 0:
        return "split"
    if "double" in turn.legal and turn.total + turn.size + turn.count in (9, 13):
        return 2
    if turn.total == 15 and "surrender" in turn.legal:
        return "surrender"
    return "stand" if turn.size > 3 or turn.reach == "suited" else None


def odd_bet(shoe):
    return 0 if shoe.count < -1 else 1 + shoe.count % 3


def insure(shoe):
    return shoe.count >= 1


def test_functions_play_as_the_file_that_says_the_same():
    keys = {"count": "zen", "deviations": ["12 v 3 stand at 2"], "insure_at": 1}
    functions = cutcard.Player(
        {"count": "zen"},
        move=lambda it: (
            "stand"
            if (it.total, it.soft, it.upcard, it.pair) == (12, False, 3, None) and it.count >= 2
            else None
        ),
        bet=lambda shoe: 4 if shoe.count >= 3 else 1,
        insure=insure,
    )
    assert figures(functions) == figures(keys | {"bets": {0: 1, 3: 4}}) != figures(keys)


@pytest.mark.parametrize(
    "rules", [None, {"surrender": "early", "decks": 1}, "spanish-21", "free-bet"]
)
def test_a_tabulated_player_gets_the_same_results_on_the_fast_engine(rules):
    player = cutcard.Player(move=odd_move, bet=odd_bet, insure=insure)
    assert figures(player.tabulate(), rules=rules, engine="fast") == figures(player, rules=rules)


def test_a_player_is_tabulated_once_and_can_be_pickled_after():
    calls = []
    player = cutcard.Player(bet=lambda shoe: calls.append(shoe) or 1).tabulate()
    figures(player)
    asked = len(calls)
    figures(player, seed=2)
    assert len(calls) == asked > 0

    player = cutcard.Player(bet=odd_bet).tabulate()
    assert figures(player) == figures(pickle.loads(pickle.dumps(player)))


def test_a_function_sees_the_cards_that_have_been_shown_and_no_more():
    tags, turns = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]), []
    cutcard.simulate(players=cutcard.Player(move=turns.append), **RUN)
    first = next(it for it in turns if it.decks_left > 5.9)
    gone = np.bincount([*first.cards, first.upcard], minlength=11)[1:]
    assert (np.add(first.composition, gone) == [24] * 9 + [96]).all()
    for turn in turns:
        assert turn.running_count == -tags @ turn.composition
        assert turn.count == turn.running_count * 52 // sum(turn.composition)


def test_a_bet_can_follow_the_last_result_and_the_chips():
    bets = cutcard.rounds(
        players=cutcard.Player(bet=lambda it: 1 + (it.last_net < 0)), **RUN
    ).to_numpy()
    assert (bets["bet"][1:] == 1 + (bets["net"][:-1] < 0)).all()

    bold = cutcard.Player(
        bet=lambda it: it.chips // 10,
        move=lambda it: 2 if it.size == 2 and it.pair is None and it.total == 11 else None,
    )
    ended = cutcard.sessions(players=bold, bankroll=100, goal=100, sessions=500, seed=1)
    assert ended.average_rounds < 3
    assert 0.4 < ended.endings.goal < 0.55


def test_a_ramp_is_found_for_tabulated_moves_and_keeps_them():
    player = cutcard.Player(
        move=lambda it: "stand" if (it.total, it.upcard, it.size) == (16, 10, 3) else None
    ).tabulate()
    ramp = cutcard.ramp(players=player, bankroll=100_000, rounds=1e7, seed=1)
    assert figures(ramp.player, rounds=1e7)[0] == pytest.approx(ramp.ev, rel=1e-9)


@pytest.mark.parametrize("tabulated", [False, True])
@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        (
            {"move": lambda _: "split"},
            "move gave 'split' for <(hard|soft) .* moves there are stand",
        ),
        ({"move": lambda _: "twist"}, "move gave 'twist'"),
        ({"bet": lambda _: None}, "bet gave None"),
        ({"bet": lambda _: float("nan")}, "bet gave nan"),
        ({"bet": lambda _: 0.5}, "python: .*5.00"),
    ],
)
def test_a_bad_answer_is_refused_with_its_case(functions, cause, tabulated):
    with pytest.raises(ValueError, match=cause):
        figures(cutcard.Player(**functions, tabulated=tabulated))


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ({"move": lambda it: it.cards and None}, "cannot use cards"),
        ({"bet": lambda it: it.decks_left}, "cannot use decks_left"),
        ({"move": lambda _: random.choice([0, None])}, "two answers"),
        ({"insure": lambda it: it.count < 0}, "from some count upwards"),
    ],
)
def test_a_function_that_a_table_cannot_hold_is_refused(functions, cause):
    with pytest.raises(ValueError, match=cause):
        figures(cutcard.Player(**functions).tabulate())


def test_no_function_is_dropped_and_no_two_are_taken_for_one():
    for base in (cutcard.Player(move=odd_move), odd_move):
        with pytest.raises(ValueError, match="function"):
            cutcard.Player(base, bet=odd_bet)

    def runs(*names):
        players = [cutcard.Player("hi-lo", bet=odd_bet, name=name) for name in names]
        return [cutcard.simulate(players=it, rounds=99, seed=n) for n, it in enumerate(players)]

    assert cutcard.merge(runs("me", "me")).players[0].name == "me"
    for names, cause in [(("me", "you"), "players differ"), (("python",) * 2, "name a Player")]:
        with pytest.raises(ValueError, match=cause):
            cutcard.merge(runs(*names))


def test_a_functions_exception_ends_the_run_at_once():
    calls = []
    with pytest.raises(ZeroDivisionError):
        figures(cutcard.Player(move=lambda it: calls.append(it) or 1 / 0), rounds=1e14)
    assert len(calls) == 1


def test_the_rounds_are_those_of_the_simulation(tmp_path):
    players = ["basic", {"count": "hi-lo", "seats": 2, "sit_out_below": 0, "perfect_pairs": 5}]
    arguments = {"players": players, "rounds": 140_000, "seed": 3}
    run, rounds = cutcard.simulate(**arguments), cutcard.rounds(**arguments)
    assert max(map(len, rounds)) < 70_000
    frame = rounds.to_pandas()
    assert (len(frame), frame.shoe.nunique()) == (3 * run.rounds, run.shoes)
    nets = frame.groupby("player").net.sum() / run.rounds
    assert list(nets) == pytest.approx([player.ev for player in run.players], abs=1e-12)
    counter = frame[frame.player == 1]
    assert ((counter.bet == 0) == (counter["count"] < 0)).all()
    assert (
        frame.natural
        == (frame.first_card * frame.second_card == 10)
        & (frame.total == 21)
        & (frame.first_card + frame.second_card == 11)
    ).all()

    rounds.to_parquet(tmp_path / "rounds.parquet")
    assert pq.read_table(tmp_path / "rounds.parquet").to_pandas().equals(frame)


def test_a_failed_parquet_file_leaves_the_old_one(tmp_path):
    (tmp_path / "rounds.parquet").write_text("old")
    with pytest.raises(ValueError, match="twist"):
        cutcard.rounds(players=cutcard.Player(move=lambda _: "twist"), **RUN).to_parquet(
            tmp_path / "rounds.parquet"
        )
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
