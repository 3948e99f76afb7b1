"""The rules of a table."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from _cutcard import native

from ._json import PathLike, dumps

#: The keys that differ from the defaults, a preset's name, or a rules file.
RulesLike: TypeAlias = Mapping[str, Any] | PathLike | None


def rules(base: RulesLike = None, /, **changes: Any) -> dict[str, Any]:
    """Check some rules, and return every key of them, as `cutcard rules` does.

    Args:
        base: A mapping of keys, a preset's name or a rules file. By default, the default rules.
        changes: Keys to set over those, as in `rules("downtown", natural="6:5")`.
    """
    keys: dict[str, Any] = json.loads(rules_json(base, changes))
    return keys


def presets() -> dict[str, dict[str, Any]]:
    """The rules of each preset, by its name."""
    return {name: rules(name) for name in native.presets()}


def rules_json(base: RulesLike, changes: Mapping[str, Any] | None = None) -> str:
    """Every key of some rules, as JSON."""
    if base is None or isinstance(base, Mapping):
        return native.read_rules(None, dumps({**(base or {}), **(changes or {})}))
    if not isinstance(base, str | os.PathLike):
        raise ValueError(f"rules are a mapping, a preset's name or a file, not {base!r:.60}")
    return native.read_rules(os.fspath(base), dumps(changes or {}))
