// The shuffles, as the manual describes them. They share no code with the server's.

import { DECK } from "../lib/cards.js";
import { bytesToHex, chacha20, hexToBytes, hmac, sha256, utf8ToBytes } from "../vendor/noble.js";

const ORDINARY = { algorithm: "cutcard-shoe-1", deck: DECK };
const SPANISH = {
  algorithm: "cutcard-spanish-shoe-1",
  deck: DECK.filter((card) => !card.startsWith("T")),
};
const WORDS = 2 ** 32;

/** @param {string} seed the house's */
export const commitmentTo = (seed) => bytesToHex(sha256(hexToBytes(seed)));

/**
 * @param {string} seed the house's
 * @param {(string | number)[]} fields
 */
function keyFrom(seed, fields) {
  const mac = hmac.create(sha256, hexToBytes(seed));
  for (const field of fields) {
    const bytes = utf8ToBytes(String(field));
    const length = new DataView(new ArrayBuffer(4));
    length.setUint32(0, bytes.length);
    mac.update(new Uint8Array(length.buffer)).update(bytes);
  }
  return mac.digest();
}

/**
 * The ChaCha20 key stream as little-endian words.
 * @param {Uint8Array} key
 * @returns {Generator<number, never>}
 */
function* wordsFrom(key) {
  for (let counter = 0; ; counter++) {
    const block = chacha20(key, new Uint8Array(12), new Uint8Array(64), undefined, counter);
    for (let at = 0; at < block.length; at += 4)
      yield new DataView(block.buffer).getUint32(at, true);
  }
}

/** @typedef {{decks: number, burn: number, cut: number, spanish?: boolean}} Shape */

/** A shoe rebuilt from its seeds. */
export class RebuiltShoe {
  /**
   * The cards of earlier rounds, in the order dealt.
   * @type {string[]}
   */
  #discards = [];
  /** @type {string[]} */
  #inPlay = [];
  #words;

  /**
   * @param {{seed: string, table: string, shoe: number, seeds: string[]}} inputs
   * @param {Shape} shape
   */
  constructor({ seed, table, shoe, seeds }, { decks, burn, cut, spanish }) {
    const { algorithm, deck } = spanish ? SPANISH : ORDINARY;
    this.#words = wordsFrom(keyFrom(seed, [algorithm, table, shoe, decks, burn, cut, ...seeds]));
    /** The cards still to come. */
    this.cards = this.#shuffled(Array(decks).fill(deck).flat()).slice(burn);
  }

  startRound() {
    this.#discards.push(...this.#inPlay.splice(0));
  }

  draw() {
    const card = this.cards.shift();
    if (card) this.#inPlay.push(card);
    return card;
  }

  shuffleDiscards() {
    this.cards = this.#shuffled(this.#discards.splice(0));
  }

  /**
   * Fisher–Yates, from the last card down.
   * @param {string[]} cards
   */
  #shuffled(cards) {
    for (let last = cards.length - 1; last > 0; last--) {
      const other = this.#below(last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }

  /**
   * Passes over the words that would favour low numbers.
   * @param {number} bound
   */
  #below(bound) {
    for (;;) {
      const word = this.#words.next().value;
      if (word < WORDS - (WORDS % bound)) return word % bound;
    }
  }
}
