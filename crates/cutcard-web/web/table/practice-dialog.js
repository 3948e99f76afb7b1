// What the owner of a practice table can set up: the next hand, bots and the rules. One who plays
// alone can seat bots at any table.

import { Dialog } from "../components/dialog.js";
import { Failure, Field, Form } from "../components/form.js";
import { Choice, Tabs } from "../components/navigation.js";
import { RulesForm } from "../components/rules-form.js";
import { toast } from "../components/toast.js";
import { once } from "../lib/api.js";
import { chartIn, playerIn } from "../lib/files.js";
import { useAction } from "../lib/hooks.js";
import { html, useState } from "../lib/html.js";
import { changedRules } from "../lib/rules.js";
import { isPractice } from "./cashier.js";
import { hardHands } from "./hard-hands.js";
import { ownSeats } from "./session.js";

/** @import { DialogProps } from "./toolbar.js" */

const TABS = { "Next hand": NextHand, Bots, Rules };

/** @param {number} fresh the true count of a fresh shoe */
const ramp = (fresh) =>
  [1, 2, 4, 8].map((units, step) => `${fresh + step + 1} = ${units}\n`).join("");

/**
 * Player files, as the simulator reads them.
 * @param {Schema<"Rules">} rules
 */
const botsFor = ({ spanish_decks }) => [
  { name: "Basic", title: "Basic strategy, flat bets", player: "" },
  {
    name: "Counter",
    title: "Hi-Lo counter, spread of 1 to 8",
    player: `count = "hi-lo"\ndeviations = ["generated"]\n[bets]\n${ramp(spanish_decks ? -4 : 0)}`,
  },
  {
    name: "Martingale",
    title: "Doubles the bet after a loss",
    player: 'progression = "martingale"',
  },
  { name: "Bot", title: "From a player file", player: null },
];

/** @param {DialogProps} props */
export function PracticeDialog(props) {
  const [tab, setTab] = useState(/** @type {keyof TABS} */ ("Next hand"));
  if (!isPractice(props.view))
    return html`<${Dialog} title="Bots" onClose=${props.onClose}><${Bots} ...${props} /><//>`;
  return html`
    <${Dialog} title="Set up your table" wide onClose=${props.onClose}>
      <${Tabs} options=${Object.keys(TABS).map((name) => [name, name])} value=${tab} onValue=${setTab} />
      <${TABS[tab]} ...${props} />
    <//>
  `;
}

/** @param {DialogProps} props */
function NextHand({ session, bets, view, onClose }) {
  const hands = hardHands(view.rules);
  const [hand, setHand] = useState(hands[0]);
  const { cards, dealer, then } = hand;
  /** @param {string} field */
  const typed = (field) => (/** @type {string} */ text) =>
    setHand({ ...hand, name: "", [field]: text });
  if (ownSeats(view).length === 0)
    return html`
      <p class="notice">Take a seat first.</p>
    `;
  async function choose() {
    await once("post", `${session.path}/hand`, { seat: bets.target?.seat, cards, dealer, then });
    toast("Your next hand is ready. Bet, and deal.");
    onClose();
  }
  return html`
    <${Form} submit="Deal this next" onSubmit=${choose}>
      <${Choice}
        label="Hands to try"
        options=${hands.map(({ name }) => [name, name])}
        value=${hand.name}
        onValue=${(/** @type {string} */ name) => setHand(hands.find((each) => each.name === name) ?? hand)}
      />
      <div class="grid">
        <${Field}
          label="Your two cards"
          hint="Such as 8 8, or AS 7D"
          value=${cards}
          onValue=${typed("cards")}
        />
        <${Field}
          label="The dealer's cards"
          hint="The upcard, and the hole card if you like"
          value=${dealer}
          onValue=${typed("dealer")}
        />
        <${Field} label="The cards after those" hint="Shuffled, if you name none" value=${then} onValue=${typed("then")} />
      </div>
    <//>
  `;
}

/** @param {DialogProps} props */
function Bots({ session, view }) {
  const [kind, setKind] = useState("0");
  const bots = botsFor(view.rules);
  const { name, player } = bots[Number(kind)];
  /** @param {{player?: File, chart?: File}} files */
  async function seat(files) {
    const chart = files.chart?.size ? await chartIn([files.chart]) : undefined;
    await once("post", `${session.path}/bots`, {
      name,
      player: player ?? (files.player && (await playerIn(files.player))),
      chart,
    });
  }
  const { error, run } = useAction();
  const reason = "the table's owner sent it away";
  /** @param {number} player */
  const remove = (player) => run(() => once("post", `${session.path}/remove`, { player, reason }));
  return html`
    <${Form} submit="Seat a bot" onSubmit=${seat}>
      <p class="muted">A bot bets when you do, and gives up its seat to any person who wants it.</p>
      <div class="grid">
        <${Field}
          label="How it plays"
          value=${kind}
          onValue=${setKind}
          options=${bots.map(({ title }, index) => [index, title])}
        />
        ${
          player === null &&
          html`
            <${Field} label="Player file (TOML)" name="player" type="file" required />
            <${Field} label="Its chart, if it names one" name="chart" type="file" />
          `
        }
      </div>
      ${view.seats
        .filter(({ bot }) => bot)
        .map(
          ({ seat, player, player_id, leaving }) => html`
            <div class="row spread">
              <span>Seat ${seat}: <b>${player}</b></span>
              <button
                type="button"
                class="button small"
                aria-label="Remove the bot in seat ${seat}"
                disabled=${leaving}
                onClick=${() => remove(player_id)}
              >
                ${leaving ? "Leaving" : "Remove"}
              </button>
            </div>
          `,
        )}
      <${Failure} error=${error} />
    <//>
  `;
}

/** @param {DialogProps} props */
function Rules({ session, view, onClose }) {
  const [initial] = useState(view.next_rules ?? view.rules);
  /** @param {object} rules */
  async function change(rules) {
    const changed = await once("patch", session.path, { rules: changedRules(initial, rules) });
    // Nobody need wait out a practice shoe for rules that want another.
    if (changed.next_rules) await once("post", `${session.path}/shuffle`, { reason: "new rules" });
    onClose();
  }
  return html`
    <${RulesForm}
      initial=${initial}
      submit="Change the rules"
      onSubmit=${change}
    />
  `;
}
