"""Python's values as the lab's JSON, and its answers as dataclasses."""

import dataclasses
import functools
import json
import math
import os
import types
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from decimal import Decimal
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

#: An amount in currency units, to the cent: `25`, `2.5` or `"2.50"`.
Money: TypeAlias = int | float | str | Decimal
PathLike: TypeAlias = str | os.PathLike[str]


def dumps(value: object) -> str:
    """The value as JSON, with NumPy's numbers as plain ones and `1e9` as a whole number."""
    return json.dumps(_plain(value, "a number"))


def money(amount: Money | None) -> str | None:
    """An amount as text, which is how cents are written."""
    if isinstance(amount, Decimal):
        return f"{amount:f}"
    return None if amount is None else str(amount)


def row(values: Iterable[T], name: str) -> list[T]:
    """Values whose order matters. A loop over a mapping would give its keys."""
    if isinstance(values, Mapping | AbstractSet) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list, not {type(values).__name__}")
    return [*values]


def _plain(value: object, name: object) -> Any:
    match value:
        case np.ndarray() | np.generic():
            return _plain(value.tolist(), name)
        case float() if value.is_integer():
            return int(value)
        case float() if not math.isfinite(value):
            raise ValueError(f"{name} must be finite, not {value}")
        case Decimal():
            return money(value)
        case os.PathLike():
            return os.fspath(value)
        case Mapping():
            return {_plain(key, name): _plain(item, key) for key, item in value.items()}
        case Iterable() if not isinstance(value, str | bytes):
            return [_plain(item, name) for item in value]
        case _:
            return value


def load(kind: type[T], answer: Mapping[str, Any], **more: Any) -> T:
    """A dataclass from JSON, by its annotations. Money comes as text, and becomes a float."""
    loaded: T = dataclasses.replace(_loader(kind)(answer), **more)  # type: ignore[arg-type]
    return loaded


@functools.cache
def _loader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is float:
        return float
    if origin is types.UnionType and parts[1:] == (types.NoneType,):
        return lambda value: None if value is None else _loader(parts[0])(value)
    if origin is dict:
        return lambda value: {key: _loader(parts[1])(item) for key, item in value.items()}
    if isinstance(origin, type) and issubclass(origin, list):
        return lambda value: origin(map(_loader(parts[0]), value))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        # A field such as `from_` has its underscore only because its key is a word of Python's.
        hints = get_type_hints(kind).items()
        fields = [(it, it.rstrip("_"), _loader(of)) for it, of in hints if it[0] != "_"]
        return lambda value: kind(**{it: of(value[key]) for it, key, of in fields if key in value})
    return lambda value: value
