import json
import subprocess
import sysconfig
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "cutcard")


def run(*words):
    return subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True, check=False)


def command_json(*words):
    done = run(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def command_error(*words):
    done = run(*words)
    assert done.returncode == 2
    return done.stderr.removeprefix("error: ").strip()
