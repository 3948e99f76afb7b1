import { classes, html } from "../lib/html.js";

/** @type {Record<Schema<"Phase">, string>} */
const PHASES = {
  waiting_for_bets: "Taking bets",
  dealing: "Dealing",
  insurance_offered: "Insurance",
  player_turns: "Players' turns",
  dealer_turn: "Dealer's turn",
  resolving: "Settling",
  round_complete: "Round over",
};

/**
 * What a table is doing.
 * @param {{status: Schema<"View">["status"], phase?: Schema<"Phase">}} props
 */
export const Status = ({ status, phase }) =>
  html`<span class=${classes("badge capital", status !== "open" && "flag")}>
    ${status === "open" && phase ? PHASES[phase] : status}
  </span>`;
