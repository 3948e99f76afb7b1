"""The Gymnasium environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import cutcard

ROUND, SHOE = "cutcard/Blackjack-v0", "cutcard/BlackjackShoe-v0"
SETTINGS = [
    {},
    {"rules": "spanish-21", "count": "ko", "insurance": True},
    {"rules": {"decks": 1, "surrender": "early"}, "composition": True},
]
every_env = pytest.mark.parametrize(
    ("name", "settings"), [(name, settings) for name in (ROUND, SHOE) for settings in SETTINGS]
)


@every_env
def test_gymnasiums_checker_passes(name, settings):
    check_env(gymnasium.make(name, render_mode="ansi", **settings).unwrapped)


@every_env
def test_the_native_vector_plays_as_gymnasiums_vector_of_single_ones(name, settings):
    native, plain = (
        gymnasium.make_vec(name, 70, mode, render_mode="ansi", **settings)
        for mode in (None, "sync")
    )
    assert native.observation_space == plain.observation_space
    assert data_equivalence(native.reset(seed=5), plain.reset(seed=5), exact=True)
    native.action_space.seed(1)
    for step in range(150):
        actions = native.action_space.sample()
        stepped = native.step(actions)
        assert data_equivalence(stepped, plain.step(actions), exact=True)
        assert stepped[0] in native.observation_space
        if step % 50 == 0:
            own, other = (
                it.reset(options={"reset_mask": actions > 1})[0] for it in (native, plain)
            )
            assert data_equivalence(own, other, exact=True)
    assert native.render() == plain.render()


@pytest.mark.parametrize("name", [ROUND, SHOE])
def test_gymnasiums_wrappers_work(name):
    env = gymnasium.make(name, composition=True, max_episode_steps=1000, render_mode="ansi_list")
    env = wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(env))
    env = wrappers.Autoreset(wrappers.FrameStackObservation(wrappers.NormalizeObservation(env), 2))
    (_, info), rewards = env.reset(seed=1), []
    while "episode" not in info:
        _, reward, _, _, info = env.step(env.action_space.sample(info["action_mask"]))
        rewards.append(reward)
    assert (info["episode"]["r"], len(env.render())) == (sum(rewards), len(rewards) + 1)
    assert env.get_wrapper_attr("action_masks")()[0]

    envs = wrappers.vector.FlattenObservation(gymnasium.make_vec(name, 4))
    envs = wrappers.vector.RecordEpisodeStatistics(wrappers.vector.NormalizeReward(envs))
    envs = wrappers.vector.DictInfoToList(envs)
    envs.reset(seed=1)
    infos = [info for _ in range(200) for info in envs.step([0] * 4)[4]]
    assert any("episode" in info for info in infos)
    assert all(info["action_mask"].any() for info in infos)


@pytest.mark.parametrize("rules", [None, {"surrender": "early"}, "spanish-21", "free-bet"])
def test_a_million_rounds_of_basic_strategy_agree_with_the_simulator(rules):
    envs, policy = gymnasium.make_vec(ROUND, 1000, rules=rules), cutcard.basic_policy(rules=rules)
    observations, _ = envs.reset(seed=1)
    nets, played = [], np.zeros(1000)
    while played.min() < 1000:
        observations, rewards, ended, _, _ = envs.step(policy[observations])
        assert not rewards[~ended].any()
        nets.append(rewards[ended & (played < 1000)])
        played += ended
    nets = np.concatenate(nets)
    simulated = cutcard.simulate(rules=rules, rounds=5e7, seed=1).players[0]
    assert len(nets) == 1_000_000
    assert nets.mean() == pytest.approx(simulated.ev, abs=3 * simulated.sd / 1000)
    assert nets.std() == pytest.approx(simulated.sd, abs=0.004)


def test_a_round_with_no_decision_is_one_step_that_hides_the_hole_card():
    env = gymnasium.make(ROUND, composition=True, render_mode="ansi")
    nets = set()
    for seed in range(1500):
        (*_, unseen), info = env.reset(seed=seed)
        assert unseen.sum() == 312 - 3
        assert env.render().splitlines()[0].endswith(" ??")
        if info["action_mask"].tolist() == [1, 0, 0, 0, 0]:
            (*_, unseen), reward, ended, _, _ = env.step(1)
            assert (ended, unseen.sum()) == (True, 312 - 4)
            nets.add(reward)
    assert nets == {-1, 0, 1.5}


def test_an_illegal_action_stands_and_one_out_of_range_changes_nothing():
    env = gymnasium.make(ROUND)
    with pytest.raises(ResetNeeded):
        env.step(0)
    assert env.reset(seed=2)[1]["action_mask"].tolist() == [1, 1, 1, 0, 1]
    with pytest.raises(ValueError, match="from 0 to 4, not 5"):
        env.step(5)
    assert data_equivalence(copy.deepcopy(env).step(3), env.step(0), exact=True)
    with pytest.raises(ResetNeeded):
        env.step(0)

    envs = gymnasium.make_vec(ROUND, 3)
    envs.reset(seed=np.array([1, 2, 3]))
    untouched = copy.deepcopy(envs)
    for actions in ([0, 0, -1], [0, 0], [0.5, 0, 0], [[0, 0, 0]]):
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    assert data_equivalence(envs.step([1, 1, 1]), untouched.step([1, 1, 1]), exact=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_alike(duplicate):
    env = wrappers.Autoreset(gymnasium.make(SHOE, rules={"decks": 1}))
    env.reset(seed=1)
    env.step(6)
    other = duplicate(env)
    for action in [1, 0, 7, 3, 2] * 40:
        assert data_equivalence(env.step(action), other.step(action), exact=True)


def test_the_bets_fit_the_table_and_a_counter_wins_by_them():
    assert gymnasium.make(SHOE, rules={"max_bet": 50}).bets == (1, 2, 4)
    with pytest.raises(ValueError, match="not 51"):
        gymnasium.make(SHOE, bets=[1, 51])

    envs = gymnasium.make_vec(SHOE, 2000, bets=[0, 1], rules={"decks": 1})
    policy, won, count = cutcard.basic_policy(rules={"decks": 1}), 0, envs.fields.index("count")
    seen, info = envs.reset(seed=1)
    for _ in range(1000):
        actions = np.where(info["action_mask"][:, 5], 5 + (seen[count] >= 2), policy[seen[:8]])
        seen, rewards, _, _, info = envs.step(actions)
        won += rewards.sum()
    assert won > 2000


def test_with_no_seed_environments_differ():
    first, second = (gymnasium.make_vec(ROUND, 20).reset()[0] for _ in range(2))
    assert not data_equivalence(first, second)
