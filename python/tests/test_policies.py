"""Exact action values, and the grades of policies."""

from collections import defaultdict

import gymnasium
import numpy as np
import pytest

import cutcard

SIXTEEN_V_TEN = (16, 10, 0, 1, 1, 0, 1, 0)


def test_every_observation_has_values_for_just_its_legal_actions():
    values = cutcard.action_values(rules="free-bet")
    envs = gymnasium.make_vec("cutcard/Blackjack-v0", 500, rules="free-bet")
    assert values.fields == envs.fields
    (seen, info), ended, q = envs.reset(seed=1), np.zeros(500, bool), values.to_array()
    for _ in range(300):
        assert (~np.isnan(q[seen]) == info["action_mask"])[~ended].all()
        seen, _, ended, _, info = envs.step(envs.action_space.sample())


def test_a_states_values_lie_between_those_of_its_hands():
    values = cutcard.action_values()
    hands = [cutcard.hand(cards, up="T").ev["stand"] for cards in ("T 6", "9 7")]
    assert min(hands) < values[SIXTEEN_V_TEN][0] < max(hands)
    assert values[SIXTEEN_V_TEN][4] == pytest.approx(-0.5)
    assert values.policy[SIXTEEN_V_TEN] == 4
    assert values.to_pandas().shape == (len(values.states), 15)


def test_basic_strategy_has_the_analysers_edge_and_the_best_policy_no_regret():
    graded, values = cutcard.grade_policy(cutcard.basic_policy()), cutcard.action_values()
    assert graded.ev == pytest.approx(cutcard.edge(chart="basic").ev, abs=1e-13)
    assert 0 < graded.regret < 1e-4
    for best in (values.policy, values.to_array(), values.__getitem__):
        assert cutcard.grade_policy(best).regret == pytest.approx(0, abs=1e-13)


def test_one_policy_has_one_grade_in_every_form():
    actions = np.zeros((32, 11, 2), int)
    actions[:17] = 1
    by_keys = defaultdict(lambda: np.zeros(2))
    by_keys.update({key: np.array([0, 0.1]) for key in np.ndindex(17, 11, 2)})
    graded = cutcard.grade_policy(lambda seen: seen[0] < 17)
    functions = [lambda seen: [0.5, seen[0] < 17], lambda seen: np.array([int(seen[0] < 17)])]
    by_default = defaultdict(lambda: 1, {key: 0 for key in np.ndindex(22, 11, 2) if key[0] >= 17})
    for form in (actions, 1.0 * actions, np.eye(2)[actions], by_keys, by_default, *functions):
        assert cutcard.grade_policy(form).ev == graded.ev
    assert cutcard.grade_policy(np.eye(2)[actions], stochastic=True).ev == graded.ev
    assert len(by_keys) == 17 * 11 * 2

    assert graded.cost.sum() == pytest.approx(graded.regret, rel=0.001)
    worst = graded.to_pandas().iloc[0]
    assert (worst.total, worst.action, worst.best) == (16, "hit", "stand")
    assert "hard 16 v 5, no double</td><td>hit</td><td>stand" in graded._repr_html_()


def test_a_random_policy_wins_in_the_environment_what_its_grade_says():
    rules = {"shuffle": "continuous"}
    envs, won, rounds = gymnasium.make_vec("cutcard/Blackjack-v0", 4000, rules=rules), 0, 0
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(500):
        _, rewards, ended, _, _ = envs.step(envs.action_space.sample())
        won, rounds = won + rewards.sum(), rounds + ended.sum()
    exact = cutcard.grade_policy(lambda _: [0.2] * 5, rules=rules, stochastic=True).ev
    assert won / rounds == pytest.approx(exact, abs=4 * 1.2 / rounds**0.5)


@pytest.mark.parametrize(
    ("policy", "stochastic", "cause"),
    [
        (lambda _: 5, False, r"gave 5 for \(4, 1, .*from 0 to 4"),
        (lambda _: "hit", False, "gave 'hit'"),
        (lambda _: None, False, "gave None"),
        (lambda _: [0.0] * 6, False, "5 actions"),
        (lambda _: [np.nan, 1], False, "needs a number"),
        (lambda _: [0.5, 0.6], True, "add up to 1"),
        (np.zeros((22, 11, 2), int), False, r"of \(32, 11, 2, 2, 2, 2, 2, 11\)"),
        ({"16": 1}, False, "keys are observations"),
        ({((16, 10, 0), 1): 0.5}, False, "keys are observations"),
    ],
)
def test_what_is_no_policy_is_refused(policy, stochastic, cause):
    with pytest.raises(ValueError, match=cause):
        cutcard.grade_policy(policy, stochastic=stochastic)
