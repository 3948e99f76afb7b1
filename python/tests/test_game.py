"""The engine."""

import copy
import pickle

import pytest
from support import CHECKOUT

import cutcard


def seated(seed):
    game = cutcard.Game(rules={"decks": 2}, seed=seed)
    game.sit(1, 10_000)
    return game


def play_out(game):
    events = []
    while legal := game.legal(1):
        events += game.act(1, "split" if "split" in legal else legal[0])
    return events


def test_chips_change_by_what_the_events_settle():
    game, net = seated(1), 0
    for _ in range(100):
        events = game.bet(1, 10, perfect_pairs=5) + game.deal() + play_out(game)
        won = sum(event.paid - event.stake for event in events if event.type == "settled")
        assert won == sum(result.net for result in game.view().seats[0].results)
        net += won
    assert game.view().seats[0].chips == 10_000 + net != 10_000


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, cutcard.Game.copy, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_in_mid_round_is_dealt_the_same_cards_and_is_its_own(duplicate):
    game = seated(7)
    game.bet(1, 10)
    game.deal()
    before, other = game.view(), duplicate(game)
    assert before.dealer.cards[1] is None

    def later(game):
        return [play_out(game) + game.bet(1, 10) + game.deal() for _ in range(60)]

    events = later(other)
    assert game.view() == before
    assert later(game) == events


def test_a_refused_command_changes_nothing():
    game = seated(1)
    saved = game.save()
    for refused, cause in [
        (lambda: game.bet(1, 5), "10.00"),
        (lambda: game.bet(1, 10, lucky=5), "no Lucky"),
        (lambda: game.act(1, "hit"), "turn"),
        (lambda: game.act(1, "fold"), "fold"),
        (lambda: game.act(1, "hit", 5), "amount"),
        (lambda: game.sit(8, 100), "seat"),
        (lambda: cutcard.Game.restore("{}"), "not a saved game"),
    ]:
        with pytest.raises(ValueError, match=cause):
            refused()
    assert game.save() == saved


def test_a_game_in_the_first_saved_format_opens():
    text = (CHECKOUT / "crates/cutcard-core/tests/engine/game-v1.json").read_text()
    assert cutcard.Game.restore(text).view().seats


def test_without_a_seed_games_differ():
    assert cutcard.Game().save() != cutcard.Game().save()
