// The chips that the player is putting down. A stake may be short of the table's minimum while it
// grows, so it is a draft here, and the server gets as much of it as is a bet.

import { toast, toastError } from "../components/toast.js";
import { inRound, swept, totalStaked } from "../felt/fold.js";
import { betName } from "../felt/results.js";
import { clickChips } from "../felt/sound.js";
import { me } from "../lib/account.js";
import { brief, cents, sum } from "../lib/money.js";
import { Store } from "../lib/store.js";
import { cover, elsewhere, keepInReach } from "./cashier.js";
import { ownSeat, ownSeats } from "./session.js";
import {
  betOrder,
  circlesOf,
  fromWager,
  limitsOn,
  placed,
  playable,
  same,
  stakesOf,
  toWager,
} from "./stakes.js";

/** @import { Spot } from "../felt/felt.js" */
/** @import { View } from "../felt/fold.js" */
/** @import { Session } from "./session.js" */
/** @import { Stakes } from "./stakes.js" */
/** @typedef {Record<number, Stakes>} Layout by seat */

export class Bets {
  state = new Store({
    drafts: /** @type {Layout} */ ({}),
    history: /** @type {Layout[]} */ ([]),
    /** The last round's stakes. */
    last: /** @type {Layout} */ ({}),
    target: /** @type {Spot | null} */ (null),
  });
  #lastChip = 0;
  #round = 0;
  #unsent = 0;
  #sending = Promise.resolve(true);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.playback.shown.subscribe(
      (shown) => shown && this.#follow(shown.view, shown.event?.type),
    );
    me.subscribe(() => this.#view && this.#recall());
  }

  get #view() {
    return this.session.playback.shown.value?.view ?? this.session.latest;
  }

  /** @returns {Layout} */
  get layout() {
    const { drafts } = this.state.value;
    return Object.fromEntries(
      ownSeats(this.#view).map((s) => [s.seat, drafts[s.seat] ?? placed(s)]),
    );
  }

  get total() {
    return sum(Object.values(this.layout).map(totalStaked));
  }

  /** @returns {Spot | null} */
  get target() {
    const { target } = this.state.value;
    const [first] = ownSeats(this.#view);
    if (target && ownSeat(this.#view, target.seat)) return target;
    return first ? { seat: first.seat, circle: "ante" } : null;
  }

  /** Whether the table takes the chips that are on their way to it, if any are. */
  get taken() {
    return this.#unsent === 0 || this.#sending;
  }

  get canRepeat() {
    return ownSeats(this.#view).some(({ seat }) => seat in this.state.value.last);
  }

  /** Why the cards cannot come yet, if some stake is too small. */
  get shortfall() {
    for (const stakes of Object.values(this.layout)) {
      const kept = playable(stakes, this.#view.rules);
      if (same(stakes, kept)) continue;
      if (stakes.ante === 0) return "A side bet needs a main bet.";
      const least = this.#view.rules[kept.ante ? "min_side_bet" : "min_bet"];
      return `The least ${kept.ante ? "side bet" : "bet"} here is ${brief(least)}.`;
    }
    return "";
  }

  /**
   * The view with the drafts on its circles.
   * @param {View} view
   * @returns {View}
   */
  onto(view) {
    const { drafts } = this.state.value;
    if (inRound(view) || Object.keys(drafts).length === 0) return view;
    const clear = swept(view);
    const seats = clear.seats.map((s) =>
      drafts[s.seat] ? { ...s, wager: toWager(drafts[s.seat]) } : s,
    );
    return { ...clear, seats };
  }

  /**
   * Aims the chips at a circle; on the one that they are aimed at, puts down another.
   * @param {Spot} spot
   */
  choose(spot) {
    const { target } = this;
    if (target?.seat !== spot.seat || target.circle !== spot.circle) this.aim(spot);
    else this.add(this.#lastChip || limitsOn(this.#view.rules, spot.circle)[0]);
  }

  /** @param {Spot} target */
  aim(target) {
    this.#lastChip = 0;
    this.#update({ target });
  }

  /** @param {number} chip */
  add(chip) {
    const { target, layout } = this;
    if (!target) return;
    const stakes = layout[target.seat];
    this.#lastChip = chip;
    this.#lay({
      ...layout,
      [target.seat]: { ...stakes, [target.circle]: cents(stakes[target.circle]) + chip },
    });
  }

  clear() {
    this.#layEach(() => fromWager(null));
  }

  double() {
    this.#layEach((stakes) => stakesOf(this.#view.rules, (circle) => cents(stakes[circle]) * 2));
  }

  /** Makes the main bet all that the stack and the table's limit allow. */
  most() {
    const { rules } = this.#view;
    const chip = cents(rules.chips[0]);
    this.#layEach((stakes, seat) => {
      const free = cents(ownSeat(this.#view, seat)?.chips) - totalStaked(stakes) + stakes.ante;
      return { ...stakes, ante: Math.floor(Math.min(free, cents(rules.max_bet)) / chip) * chip };
    });
  }

  /** A seat that sat the last round out sits this one out too. */
  repeat() {
    const { last } = this.state.value;
    return this.#layEach((_, seat) =>
      stakesOf(this.#view.rules, (circle) => cents(last[seat]?.[circle])),
    );
  }

  undo() {
    const { history } = this.state.value;
    const drafts = history.at(-1);
    if (!drafts) return;
    this.#update({ drafts, history: history.slice(0, -1) });
    this.#sending = this.#send();
  }

  /** @param {(stakes: Stakes, seat: number) => Stakes} change */
  #layEach(change) {
    const seats = Object.entries(this.layout);
    return this.#lay(
      Object.fromEntries(seats.map(([seat, old]) => [seat, change(old, Number(seat))])),
    );
  }

  /**
   * Gives whether the table took the new layout.
   * @param {Layout} drafts
   */
  async #lay(drafts) {
    const { rules } = this.#view;
    for (const circle of circlesOf(rules)) {
      const most = limitsOn(rules, circle)[1];
      if (Object.values(drafts).every((stakes) => cents(stakes[circle]) <= most)) continue;
      const what = circle === "ante" ? "that you can bet" : `on ${betName(rules, circle)}`;
      toast(`The most ${what} here is ${brief(most)}.`, true);
      return false;
    }
    clickChips();
    this.session.playback.hurry();
    this.#update({ drafts, history: [...this.state.value.history, this.layout] });
    this.#sending = this.#send();
    return this.#sending;
  }

  async #send() {
    this.#unsent += 1;
    try {
      await this.session.inTurn(async () => {
        for (const [seat, stakes] of Object.entries(this.state.value.drafts)) {
          await this.#sendSeat(Number(seat), stakes);
        }
        await keepInReach(this.session);
      });
      return true;
    } catch (error) {
      this.#update({ drafts: {}, history: this.state.value.history.slice(0, -1) });
      toastError(error);
      this.#recall();
      return false;
    } finally {
      this.#unsent -= 1;
    }
  }

  /** @param {number} seat @param {Stakes} draft */
  async #sendSeat(seat, draft) {
    const { session } = this;
    const sitter = ownSeat(session.latest, seat);
    const stakes = playable(draft, session.latest.rules);
    // The view does not say what a room's sealed bet is.
    if (!sitter || (same(stakes, placed(sitter)) && !sitter.sealed)) return;
    if (stakes.ante === 0) return session.send({ type: "clear_bet", seat });
    const [wanted, down] = [stakes, placed(sitter)].map(totalStaked);
    const held = down + (await cover(session, seat, wanted - down));
    const rest = session.latest.room ? "" : elsewhere(held);
    if (held < wanted) throw new Error(`You have only ${brief(held)} to bet.${rest}`);
    await session.send(betOrder(seat, stakes));
  }

  /**
   * Remembers a round's stakes, and forgets drafts that the table has overtaken.
   * @param {View} view
   * @param {string} [happened]
   */
  #follow(view, happened) {
    const { drafts, target } = this.state.value;
    const dealtTo = ownSeats(view).filter(({ hands }) => hands.length > 0);
    if (dealtTo.length > 0) {
      this.#update({ last: Object.fromEntries(dealtTo.map((s) => [s.seat, fromWager(s.wager)])) });
    }
    if (happened === "rules_changed") this.#update({ last: {} });
    // A whole round may have gone by while the page was cut off.
    const isOvertaken = inRound(view) || view.round !== this.#round;
    this.#round = view.round;
    if (isOvertaken || happened === "rules_changed") {
      this.#update({ drafts: {}, history: [], target: target && { ...target, circle: "ante" } });
    } else if (this.#unsent === 0) {
      const differing = ownSeats(view).filter(
        (s) => drafts[s.seat] && !same(drafts[s.seat], placed(s)),
      );
      this.#update({
        drafts: Object.fromEntries(differing.map(({ seat }) => [seat, drafts[seat]])),
      });
    }
    if (this.#unsent === 0 && Object.keys(this.state.value.drafts).length === 0) this.#recall();
  }

  /** Asks for a room's sealed bet, which this page did not make or has forgotten. */
  async #recall() {
    const isSealed = () => !inRound(this.#view) && ownSeats(this.#view).some((it) => it.sealed);
    if (!isSealed()) return;
    const { bets } = await this.session.secrets().catch(() => ({ bets: [] }));
    if (!isSealed() || Object.keys(this.state.value.drafts).length > 0) return;
    this.#update({ drafts: Object.fromEntries(bets.map((it) => [it.seat, fromWager(it.wager)])) });
  }

  /** @param {Partial<Bets["state"]["value"]>} change */
  #update(change) {
    this.state.set({ ...this.state.value, ...change });
  }
}
