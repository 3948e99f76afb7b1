#!/usr/bin/env python3
"""Rebuilds every shoe of a table's export as docs/fairness.md describes, and checks each card.

    python3 verify_shoes.py table-1.jsonl    (or - for standard input)
    python3 verify_shoes.py --vectors        (prints the document's test vectors)

It needs the standard library alone. Signatures, moves and payouts are for `cutcard verify`.
"""

from __future__ import annotations

import hashlib
import hmac
import itertools
import json
import struct
import sys
from collections.abc import Iterable, Iterator
from typing import Any

Event = dict[str, Any]

RANKS = {"cutcard-shoe-1": "A23456789TJQK", "cutcard-spanish-shoe-1": "A23456789JQK"}
WORD = 1 << 32
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"error: {otherwise}")


def chacha20(key: bytes) -> Iterator[int]:
    """The key stream as 32-bit words, with a nonce of zero and blocks counted from zero."""
    for block in itertools.count():
        start = [*struct.unpack("<12I", b"expand 32-byte k" + key), block, 0, 0, 0]
        state = start[:]
        for a, b, c, d in (COLUMNS + DIAGONALS) * 10:
            for x, y, z, turn in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                state[x] = (state[x] + state[y]) % WORD
                mixed = state[z] ^ state[x]
                state[z] = (mixed << turn | mixed >> (32 - turn)) % WORD
        yield from ((state[place] + start[place]) % WORD for place in range(16))


def shuffled(cards: list[str], words: Iterator[int]) -> list[str]:
    cards = cards[:]
    for last in range(len(cards) - 1, 0, -1):
        fair = WORD - WORD % (last + 1)
        other = next(word for word in words if word < fair) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def algorithm_of(rules: Event) -> str:
    return "cutcard-spanish-shoe-1" if rules.get("spanish_decks") else "cutcard-shoe-1"


def deck_of(rules: Event) -> list[str]:
    return [rank + suit for suit in "SHDC" for rank in RANKS[algorithm_of(rules)]]


def cut_of(rules: Event) -> int:
    if rules["shuffle"] == "continuous":
        return int(rules["burn"]) + 1
    return int(rules["penetration"] * rules["decks"] * len(deck_of(rules)) + 1e-9)


def shuffle_key(seed: bytes, table: str, shoe: int, rules: Event, seeds: list[str]) -> bytes:
    shape = [rules["decks"], rules["burn"], cut_of(rules)]
    fields = [algorithm_of(rules), table, shoe, *shape, *seeds]
    encoded = [str(field).encode() for field in fields]
    message = b"".join(struct.pack(">I", len(field)) + field for field in encoded)
    return hmac.digest(seed, message, "sha256")


def check_cards(key: bytes, rules: Event, events: list[Event]) -> int:
    """Deals one shoe beside its events, and returns how many cards were turned up."""
    words = chacha20(key)
    to_come = shuffled(deck_of(rules) * rules["decks"], words)[rules["burn"] :]
    discards: list[str] = []
    on_table: list[str] = []
    card = hole = ""
    for event in events:
        if event["type"] == "round_started":
            discards, on_table = discards + on_table, []
        elif event["type"] == "discards_shuffled":
            to_come, discards = shuffled(discards, words), []
        elif event["type"] == "hole_card_shown":
            card = hole
        elif event["type"] in ("card_dealt", "dealer_drew", "hole_card_dealt"):
            require(bool(to_come), "a card is dealt from an empty shoe")
            card = to_come.pop(0)
            on_table.append(card)
            hole = card if event["type"] == "hole_card_dealt" else hole
        require(event.get("card", card) == card, f"{event} is recorded, but the shoe gives {card}")
    return sum("card" in event for event in events)


def check_export(lines: Iterable[str]) -> None:
    records = (json.loads(line) for line in lines if line.strip())
    header: Event = next(records, {})
    require(header.get("algorithm") in RANKS, f"this is not an export of {' or '.join(RANKS)}")
    commitments: dict[int, str] = {}
    rules: Event = {}
    since_shuffle: list[Event] = []
    shoes = cards = 0
    for event in (event for line in records for event in line.get("entry", {}).get("events", [])):
        since_shuffle.append(event)
        if event["type"] in ("opened", "rules_changed"):
            rules = event["rules"]
        elif event["type"] == "shoe_committed":
            commitments.setdefault(event["shoe"], event["commitment"])
        elif event["type"] == "shoe_shuffled":
            require(event["shoe"] in commitments, f"shoe {event['shoe']} had no commitment")
            since_shuffle = [event]
        elif event["type"] == "shoe_retired":
            shoe, seed = event["shoe"], bytes.fromhex(event["seed"])
            is_promised = hashlib.sha256(seed).hexdigest() == commitments.pop(shoe, None)
            require(is_promised, f"the seed of shoe {shoe} does not match its commitment")
            seeds = [given["seed"] for given in since_shuffle[0]["seeds"]]
            key = shuffle_key(seed, header["table"], shoe, rules, seeds)
            shoes, cards = shoes + 1, cards + check_cards(key, rules, since_shuffle)
    print(f"{shoes} shoes match their commitments, and {cards} cards match their shoes.")


def print_vectors() -> None:
    seed = bytes(range(32))
    ordinary = {"decks": 6, "burn": 1, "shuffle": "cut-card", "penetration": 0.75}
    print(f"house seed   {seed.hex()}\ncommitment   {hashlib.sha256(seed).hexdigest()}")
    spanish, given = {**ordinary, "spanish_decks": True}, ["alpha", "bêta"]
    for rules, seeds in (ordinary, given), (ordinary, []), (spanish, given):
        key = shuffle_key(seed, "3", 7, rules, seeds)
        words = " ".join(f"{word:08x}" for word in itertools.islice(chacha20(key), 4))
        burn, *cards = shuffled(deck_of(rules) * 6, chacha20(key))
        print(f"\nalgorithm    {algorithm_of(rules)}")
        print(f"seeds        {json.dumps(seeds)}\nkey          {key.hex()}")
        print(f"first words  {words}\nburn         {burn}\nfirst cards  {' '.join(cards[:12])}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--vectors"]:
        print_vectors()
    elif len(sys.argv) == 2 and not sys.argv[1].startswith("--"):
        try:
            with open(0 if sys.argv[1] == "-" else sys.argv[1], encoding="utf-8-sig") as export:
                check_export(export)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as problem:
            sys.exit(f"error: cannot read {sys.argv[1]} as an export: {problem!r}")
    else:
        sys.exit(__doc__)
