#!/usr/bin/env python3
"""A bot that plays a simplified basic strategy over cutcard's public API.

    python3 examples/bot.py http://127.0.0.1:2121 --table 1 --rounds 20

It needs only the standard library. To make it your own, change `choose`.
"""

import argparse
import json
import sys
import time
import urllib.error
import urllib.request
import uuid
from decimal import Decimal
from typing import Any

Json = dict[str, Any]


class Refused(Exception):
    """The server refused a call, and changed nothing."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem["message"])
        self.code: str = problem["error"]


class Client:
    """A guest of one house."""

    def __init__(self, address: str, name: str) -> None:
        self.api = address.rstrip("/") + "/api/v1"
        self.headers: dict[str, str] = {}
        self.headers["Authorization"] = "Bearer " + self.call("/players", {"name": name})["token"]

    def call(self, route: str, body: Json | None = None) -> Json:
        """GET a route, or POST a body to it; wait and try again when told to."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.api + route, data, self.headers)
        while True:
            try:
                with urllib.request.urlopen(request) as response:
                    answer: Json = json.load(response)
                    return answer
            except urllib.error.HTTPError as error:
                if "Retry-After" not in error.headers:
                    raise Refused(json.load(error)) from None
                time.sleep(int(error.headers["Retry-After"]))

    def command(self, table: str, kind: str, **fields: object) -> Json:
        """Give a command. Its id makes trying again safe."""
        body = {"id": str(uuid.uuid4()), "type": kind, **fields}
        return self.call(f"/tables/{table}/commands", body)


def choose(hand: Json, upcard: str, legal: list[str]) -> str:
    """Pick one of the legal moves."""
    total, dealer_is_weak = hand["total"], upcard[0] in "23456"
    stands_on = 18 if hand["soft"] else 13 if dealer_is_weak else 17
    wishes = {
        "decline": True,
        "split": hand["cards"][0][0] in "A8",
        "double": total == 11 or (total in (9, 10) and dealer_is_weak),
        "hit": total < stands_on,
        "stand": True,
    }
    return next(move for move, wished in wishes.items() if wished and move in legal)


def play(client: Client, table: str, seat: int, rounds: int) -> int:
    """Play until the rounds or the chips run out; return how many were bet on."""
    played = 0
    view = client.call(f"/tables/{table}")
    while mine := next((held for held in view["seats"] if held["seat"] == seat), None):
        prompt = next((asked for asked in view["prompts"] if asked["seat"] == seat), None)
        has_bet = mine["wager"] and not mine["hands"]
        try:
            if prompt:
                hand, upcard = mine["hands"][prompt["hand"]], view["dealer"]["cards"][0]
                move = choose(hand, upcard, prompt["legal"])
                view = client.command(table, move, seat=seat, turn=prompt["turn"])
            elif view["phase"] == "waiting_for_bets" and not has_bet:
                ante = view["rules"]["min_bet"]
                if played == rounds or Decimal(mine["chips"]) < Decimal(ante):
                    break
                client.command(table, "bet", seat=seat, amount=ante)
                played += 1
                view = client.command(table, "deal")
            else:
                time.sleep(0.2)
                view = client.call(f"/tables/{table}")
        except Refused as refusal:
            # The table may move on between a look and a command.
            if refusal.code not in ("stale", "illegal_action"):
                raise
            view = client.call(f"/tables/{table}")
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description="Play blackjack at a cutcard table.")
    parser.add_argument("address", help="such as http://127.0.0.1:2121")
    parser.add_argument("--table", default="1", help="the table's id")
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()

    client = Client(options.address, "Python bot")
    taken = {held["seat"] for held in client.call(f"/tables/{options.table}")["seats"]}
    seat = min(set(range(1, 8)) - taken, default=1)
    client.command(options.table, "sit", seat=seat, buy_in=500)
    played = play(client, options.table, seat, options.rounds)
    # The table may have closed, or the pit boss may have removed the bot.
    if client.call("/me")["tables"]:
        client.command(options.table, "leave", seat=seat)
    print(f"Left after {played} rounds with {client.call('/me')['balance']}.")


if __name__ == "__main__":
    try:
        main()
    except (Refused, urllib.error.URLError) as problem:
        sys.exit(f"error: {problem}")
