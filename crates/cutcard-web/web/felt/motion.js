// Cards and chips in flight. Each is drawn where it ends up, and then shown getting there.

import { useLayoutEffect, useRef } from "../lib/html.js";
import { netOf, ridesOnHand } from "./results.js";

/** @import { TableEvent, View } from "./fold.js" */

const EASE_OUT = "cubic-bezier(0.2, 0.8, 0.3, 1)";
const LAST_CARD = ".cards:last-of-type .card:last-child";

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {{current: HTMLElement | null}} stage
 * @param {View} view
 * @param {TableEvent | null} event
 * @param {number} beat
 */
export function useMotion(stage, view, event, beat) {
  const moves = beat > 0 && !prefersReducedMotion();
  useLayoutEffect(() => {
    if (moves && event && stage.current) show(event, stage.current, beat);
  }, [event]);

  const cards = useRef(/** @type {DOMRect[]} */ ([]));
  useLayoutEffect(() => {
    if (!moves || !stage.current) return;
    const now = [...stage.current.querySelectorAll(".cards .card")];
    if (now.length === 0) sweep(cards.current, stage.current, beat);
    cards.current = now.map((card) => card.getBoundingClientRect());
  }, [view]);
}

/** @param {TableEvent} event @param {HTMLElement} stage @param {number} beat */
function show(event, stage, beat) {
  const find = (/** @type {string} */ selector) => stage.querySelector(selector);
  const seat = "seat" in event ? `[data-seat="${event.seat}"]` : "";
  const hole = find(".dealer .card:nth-child(2)");
  switch (event.type) {
    case "card_dealt":
      return deal(find(`${seat} .hand:nth-child(${event.hand + 1}) ${LAST_CARD}`), stage, beat);
    case "dealer_drew":
    case "hole_card_dealt":
      return deal(find(".dealer .card:last-child"), stage, beat);
    case "hole_card_shown":
      return hole?.animate(
        { transform: ["perspective(30em) rotateY(90deg) scale(1.15)", "none"] },
        { duration: beat, easing: EASE_OUT },
      );
    case "peeked":
      return hole?.animate(
        { transform: ["none", "perspective(20em) translateY(-8%) rotateX(38deg)", "none"] },
        beat * 1.25,
      );
    case "shoe_shuffled":
      return find(".shoe .edges")?.animate(
        { scale: ["1 0", "1 1"] },
        { duration: beat * 2, easing: EASE_OUT },
      );
    case "settled":
      return pay(
        find(`${seat} [data-bet="${ridesOnHand(event) ? "ante" : CSS.escape(event.bet)}"]`),
        netOf([event]),
        stage,
        beat,
      );
  }
}

/**
 * The translation that would put the middle of `from` on that of `to`.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function shift(from, to) {
  const [start, end] = [from, to].map(middleOf);
  return `${end.x - start.x}px ${end.y - start.y}px`;
}

/** @param {DOMRect} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {HTMLElement} stage @param {string} selector */
const placeOf = (stage, selector) =>
  (stage.querySelector(selector) ?? stage).getBoundingClientRect();

/** @param {Element | null} card @param {HTMLElement} stage @param {number} beat */
function deal(card, stage, beat) {
  if (!card) return;
  const translate = shift(card.getBoundingClientRect(), placeOf(stage, ".shoe .mouth"));
  const start = { translate, rotate: "55deg", scale: "0.7", offset: 0 };
  card.animate([start], { duration: beat * 0.95, easing: EASE_OUT });
}

/**
 * Winnings come from the rack, and a lost stake goes to it.
 * @param {Element | null} circle
 * @param {number} net
 * @param {HTMLElement} stage
 * @param {number} beat
 */
function pay(circle, net, stage, beat) {
  if (!circle || net === 0) return;
  const from = circle.getBoundingClientRect();
  const translate = [shift(from, placeOf(stage, ".rack")), "0 0"];
  const direction = net > 0 ? "normal" : "reverse";
  fly("chip", from, stage, { translate, opacity: [0.2, 1] }, { duration: beat * 1.3, direction });
}

/** @param {DOMRect[]} cards @param {HTMLElement} stage @param {number} beat */
function sweep(cards, stage, beat) {
  const tray = placeOf(stage, ".tray .box");
  for (const from of cards) {
    const frames = { translate: ["0 0", shift(from, tray)], scale: [1, 0.6], opacity: [1, 1, 0] };
    fly("card down", from, stage, frames, { duration: beat * 1.1 });
  }
}

/**
 * Animates a stand-in for something that is no longer drawn.
 * @param {string} look
 * @param {DOMRect} from
 * @param {HTMLElement} stage
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
function fly(look, from, stage, frames, timing) {
  const origin = stage.getBoundingClientRect();
  const ghost = Object.assign(document.createElement("i"), { className: `ghost ${look}` });
  const { x, y } = middleOf(from);
  Object.assign(ghost.style, { left: `${x - origin.x}px`, top: `${y - origin.y}px` });
  stage.append(ghost);
  ghost.animate(frames, { easing: "ease-in-out", ...timing }).onfinish = () => ghost.remove();
}
