// The chips, and the buttons around them.

import { Chip } from "../components/chip.js";
import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { inRound } from "../felt/fold.js";
import { html } from "../lib/html.js";
import { brief, cents } from "../lib/money.js";
import { pressing } from "./pressing.js";
import { hasCompany, ownSeats } from "./session.js";

/** @param {import("./dock.js").TableProps} props */
export function BettingControls({ session, bets, view }) {
  const { total, shortfall, canRepeat } = bets;
  const paused = view.status === "paused" && "The table is paused.";
  const nothingDown = total === 0 && "You have no chips down.";
  const shared = !view.room && hasCompany(view);
  const ready =
    ownSeats(view).every((seat) => seat.ready) && "The cards come when everyone is ready.";
  // In a room, no chips down is a bet of the least.
  const repeats = total === 0 && canRepeat && !view.room;
  const noChips = total === 0 && !view.room && "Pick some chips.";
  const noDeal = paused || shortfall || (!repeats && (ready || noChips));
  const roomLabel =
    view.room && (ready ? "Bet is in" : `Bet ${brief(total || view.rules.min_bet)}`);

  function beReady() {
    const { round } = view;
    const send = async () => {
      await session.giveSeed();
      const { latest } = session;
      if (latest.round === round && !inRound(latest)) await session.send({ type: "deal" });
    };
    session.inTurn(send).catch(toastError);
  }
  const deal = async () => (await (repeats ? bets.repeat() : bets.taken)) && beReady();

  return html`
    <div class="controls betting">
      <div class="tools">
        <${Tool}
          label="Undo"
          keys="U"
          icon="undo"
          repeatable
          onPress=${() => bets.undo()}
          blocked=${paused || (bets.state.value.history.length === 0 && "There is nothing to undo.")}
        />
        ${
          shared && total === 0
            ? html`
                <${Tool}
                  label="Sit out"
                  keys="O"
                  icon="next"
                  onPress=${beReady}
                  blocked=${paused || ready}
                />
              `
            : html`
                <${Tool}
                  label="Clear"
                  keys="C"
                  icon="close"
                  onPress=${() => bets.clear()}
                  blocked=${nothingDown}
                />
              `
        }
      </div>
      <div class="chips repeatable" role="group" aria-label="Chips">
        ${view.rules.chips.map(
          (chip, index) => html`
            <button
              aria-label="Add ${brief(chip)}"
              aria-keyshortcuts=${index < 9 ? index + 1 : undefined}
              ...${pressing(() => bets.add(cents(chip)), paused)}
            >
              <${Chip} value=${chip} />
            </button>
          `,
        )}
      </div>
      <div class="tools">
        <${Tool}
          label="Repeat"
          keys="B"
          icon="repeat"
          onPress=${() => bets.repeat()}
          blocked=${paused || (!canRepeat && "You have no earlier bet to repeat.")}
        />
        ${
          view.room
            ? html`<${Tool} label="Max" keys="M" icon="top" onPress=${() => bets.most()} blocked=${paused} />`
            : html`<${Tool} label="Twice" keys="X" icon="twice" onPress=${() => bets.double()} blocked=${paused || nothingDown} />`
        }
      </div>
      <button
        class="button primary big deal"
        aria-keyshortcuts="Space"
        ...${pressing(deal, noDeal)}
      >
        ${roomLabel || (repeats ? "Deal again" : "Deal")}
      </button>
    </div>
  `;
}

/**
 * @param {{label: string, keys: string, icon: import("../components/icon.js").IconName,
 *   onPress: () => unknown, blocked: string | false, repeatable?: boolean}} props
 */
const Tool = ({ label, keys, icon, onPress, blocked, repeatable }) => html`
  <button
    class="button tool ${repeatable ? "repeatable" : ""}"
    aria-keyshortcuts=${keys}
    ...${pressing(onPress, blocked)}
  >
    <${Icon} name=${icon} />
    ${label}
  </button>
`;
