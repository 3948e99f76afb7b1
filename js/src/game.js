// The engine: one table and its shoe.

import { json } from "./json.js";
import { loaded } from "./instance.js";
import { failure } from "./pool/module.js";

/** @import { Amount, GameEvent, GameView, Move, RulesRequest, WagerRequest } from "./types.js" */

/** Lets `restore` hand the constructor a saved game, and nobody else. */
class Saved {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * A table of seven seats, numbered from 1, and a dealer who shuffles at the cut card. Each command
 * returns what happened, or throws and changes nothing.
 */
export class Game {
  #engine;

  /**
   * @param {object} [options]
   * @param {RulesRequest} [options.rules] A preset's name, or the rules that differ from the defaults.
   * @param {number} [options.seed] Makes the shuffles repeatable. Leave it out for a real game.
   */
  constructor(options) {
    const { Engine } = loaded();
    this.#engine =
      options instanceof Saved
        ? Engine.restore(options.text)
        : new Engine(json(options), crypto.getRandomValues(new Uint8Array(32)));
  }

  /**
   * A saved game, which goes on just as the original would have.
   * @param {string} saved
   */
  static restore(saved) {
    if (typeof saved !== "string") {
      throw failure("invalid_request", "a saved game is the text that `save` returned", 400);
    }
    return new Game(/** @type {object} */ (new Saved(saved)));
  }

  /**
   * The whole game as text, in mid-round too. It tells every card to come, so keep it from players.
   * @returns {string}
   */
  save() {
    return this.#engine.save();
  }

  /**
   * All that the players can see.
   * @returns {GameView}
   */
  view() {
    return JSON.parse(this.#engine.view());
  }

  /**
   * The moves that a seat may make now: none, unless the dealer is waiting for it.
   * @param {number} seat
   * @returns {Move[]}
   */
  legal(seat) {
    return JSON.parse(this.#engine.legal(json(seat ?? 0)));
  }

  /**
   * Takes a free seat, at any time.
   * @param {number} seat
   * @param {Amount} chips
   */
  sit(seat, chips) {
    return this.#execute({ sit: { seat, chips } });
  }

  /**
   * Brings more chips to a seat, at any time.
   * @param {number} seat
   * @param {Amount} chips
   */
  addChips(seat, chips) {
    return this.#execute({ addChips: { seat, chips } });
  }

  /**
   * Gives up a seat that is not in a round.
   * @param {number} seat
   */
  leave(seat) {
    return this.#execute({ leave: { seat } });
  }

  /**
   * Sets a seat's stakes for the next round, in place of any that it had.
   * @param {number} seat
   * @param {Amount | WagerRequest} wager An ante, or an ante and side bets.
   */
  bet(seat, wager) {
    const stakes = typeof wager === "object" ? wager : { ante: wager };
    return this.#execute({ bet: { seat, wager: stakes } });
  }

  /**
   * Takes a seat's stakes back.
   * @param {number} seat
   */
  clearBet(seat) {
    return this.#execute({ clearBet: { seat } });
  }

  /** Starts a round, and plays up to the first question. */
  deal() {
    return this.#execute("deal");
  }

  /**
   * Answers the dealer's question, and plays up to the next.
   * @param {number} seat
   * @param {Move} action
   * @param {Amount} [amount] For a double or insurance, less than the most that is allowed.
   */
  act(seat, action, amount) {
    return this.#execute({ act: { seat, action, amount } });
  }

  /**
   * @param {unknown} order
   * @returns {GameEvent[]}
   */
  #execute(order) {
    return JSON.parse(this.#engine.execute(json(order)));
  }
}
