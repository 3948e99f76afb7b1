// The way to a room: opening one, joining one, or going back to one.

import { CodeForm } from "../components/code-form.js";
import { Dialog, FormDialog } from "../components/dialog.js";
import { Field } from "../components/form.js";
import { ensurePlayer, me } from "../lib/account.js";
import { once } from "../lib/api.js";
import { useApi } from "../lib/hooks.js";
import { html, useState } from "../lib/html.js";
import { brief } from "../lib/money.js";
import { latestRoom, standingOf } from "../lib/room.js";
import { useStore } from "../lib/store.js";

const STACKS = [500, 1000, 2500, 5000, 10_000];
/** A stack holds this many least bets, and is the largest bet. */
const LEAST_BETS = 100;

/** @type {Record<string, {label: string, pace: Schema<"Pace">, seconds: number}>} */
const PACES = {
  relaxed: { label: "Relaxed: 45 s to act", pace: "normal", seconds: 45 },
  normal: { label: "Normal: 20 s to act", pace: "normal", seconds: 20 },
  fast: { label: "Fast: 10 s, and quick cards", pace: "fast", seconds: 10 },
};

export function GameNight() {
  const [open, setOpen] = useState("");
  const [code, player] = [useStore(latestRoom), useStore(me)];
  /** @type {import("../lib/room.js").RoomView | null} */
  const room = useApi(code && `/rooms/${code}`, { token: null }).data;
  const isIn = room && room.state !== "finished" && standingOf(room, player?.id);
  const close = () => setOpen("");
  return html`<section class="panel game-night">
    <div>
      <h2>Game night</h2>
      <p class="muted">A tournament for 2 to 70 friends, each on their own phone. Somebody wins.</p>
    </div>
    <div class="row">
      ${isIn && html`<a class="button primary" href="/room/${room.code}">Back to your room</a>`}
      <button class="button ${isIn ? "" : "primary"}" aria-haspopup="dialog" onClick=${() => setOpen("new")}>Open a room</button>
      <button class="button" aria-haspopup="dialog" onClick=${() => setOpen("code")}>Join with a code</button>
    </div>
    ${open === "new" && html`<${NewRoom} onClose=${close} />`}
    ${open === "code" && html`<${Dialog} title="Join a room" onClose=${close}><${CodeForm} page="room" submit="Find the room" /><//>`}
  </section>`;
}

/** @param {{onClose: () => void}} props */
function NewRoom({ onClose }) {
  /** @type {Schema<"NamedRules">[]} */
  const games = useApi("/rules").data?.presets ?? [];
  const [stack, setStack] = useState(1000);
  const [pace, setPace] = useState("normal");
  const [isNew] = useState(!me.value);
  const limits = { min_bet: stack / LEAST_BETS, max_bet: stack };
  /** @param {{player?: string, name: string, game: string, hands: string}} fields */
  async function open({ player, name, game, hands }) {
    await ensurePlayer(player);
    const { code } = await once("post", "/rooms", {
      name: name.trim() || undefined,
      rules: { ...games.find(({ name }) => name === game)?.rules, ...limits },
      stack,
      hands: Number(hands),
      pace: PACES[pace].pace,
      bet_seconds: PACES[pace].seconds,
      turn_seconds: PACES[pace].seconds,
    });
    location.assign(`/room/${code}`);
  }
  return html`<${FormDialog} title="Open a room" submit="Open the room" onSubmit=${open} onClose=${onClose}>
    ${isNew && html`<${Field} label="Your name" name="player" maxlength="40" autocomplete="nickname" autofocus required />`}
    <${Field} label="The room's name" name="name" placeholder="Game night" maxlength="40" />
    <${Field} label="Game" name="game" options=${games.map(({ name, title }) => [name, title])} />
    <div class="grid room-terms">
      <${Field} label="Stack" value=${stack} onValue=${(/** @type {string} */ chosen) => setStack(Number(chosen))}
        options=${STACKS.map((chips) => [chips, brief(chips * 100)])}
        hint="Bets of ${limits.min_bet} to ${brief(stack * 100)}" />
      <${Field} label="Hands" name="hands" type="number" inputmode="numeric" min="1" max="200" defaultValue="20" required />
    </div>
    <${Field} label="Pace" value=${pace} onValue=${setPace} options=${Object.entries(PACES).map(([key, { label }]) => [key, label])} />
  <//>`;
}
