"""Threads, signals, imports and the command."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import urllib.request

import pytest
from support import COMMAND, run

import cutcard

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

ENDLESS = {
    "a run": "cutcard.simulate(rounds=1e14, progress=tell)",
    "sessions": "cutcard.sessions(bankroll=1e9, rounds=1e9, progress=tell)",
    "a function": "cutcard.simulate(players=cutcard.Player(insure=bool), rounds=1e14, progress=tell)",
    "rounds": "sum(map(len, cutcard.rounds(rounds=1e14, progress=tell)))",
}


@posix
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_long_call_and_the_next_one_works(call):
    script = f"""
import signal, cutcard
signal.signal(signal.SIGINT, signal.default_int_handler)
told = []
def tell(done, expected):
    told or told.append(print("running", flush=True))
try:
    {ENDLESS[call]}
except KeyboardInterrupt:
    print(cutcard.simulate(rounds=1000).rounds >= 1000)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as it:
        try:
            assert it.stdout.readline() == "running\n"
            it.send_signal(signal.SIGINT)
            assert it.communicate(timeout=60)[0] == "True\n"
        finally:
            it.kill()


def test_other_threads_run_during_a_call_and_its_progress_can_stop_it():
    class EnoughError(Exception):
        pass

    seen, started, ran = [], threading.Event(), threading.Event()

    def watch(done, expected):
        seen.append((done, expected))
        started.set()
        if ran.is_set() and done:
            raise EnoughError

    other = threading.Thread(target=lambda: started.wait() and ran.set())
    other.start()
    # With so long an interval, only a call that lets go of the GIL gives the other thread a turn.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(EnoughError):
            cutcard.simulate(rounds=1e10, threads=1, progress=watch)
    finally:
        sys.setswitchinterval(usual)
        started.set()
        other.join()
    assert 0 < seen[-1][0] < seen[-1][1] == 1e10


def figures():
    return cutcard.edge().ev, cutcard.simulate(players="hi-lo", rounds=1e5, seed=1).players[0].ev


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_gets_the_same_figures():
    expected = figures()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(figures).get(timeout=120) == expected


def test_only_numpy_is_needed():
    script = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "pandas", "pyarrow", "matplotlib", "IPython"]))
import cutcard
assert cutcard.simulate(rounds=1000)._repr_html_() and len(cutcard.rounds(rounds=10).to_numpy())
assert cutcard.grade_policy(cutcard.basic_policy()).regret < 1e-4
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_command_has_its_exit_status_and_runs_as_a_module_too():
    assert run("edge", "--rule", "decks=0").returncode == 2
    version = subprocess.check_output([sys.executable, "-m", "cutcard", "--version"], text=True)
    assert version == f"cutcard {cutcard.__version__}\n"


@posix
def test_the_command_serves_the_table_and_ends_on_ctrl_c(tmp_path):
    words = [
        COMMAND,
        "serve",
        "--no-open",
        "--listen",
        "127.0.0.1:0",
        "--db",
        tmp_path / "house.db",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if "http://" in line)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(line[line.index("http://") :].strip() + "/table/main.js") as page:
                assert b"import" in page.read()
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=60)
            assert server.returncode == 0
        finally:
            server.kill()
    assert run("audit", "--db", tmp_path / "house.db").returncode == 0
