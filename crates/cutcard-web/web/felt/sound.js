// The table's sounds, made in the browser so that there is nothing to load.

import { sound } from "./preferences.js";
import { triumphOf } from "./triumph.js";

/** @import { SeatView, View } from "./fold.js" */

/** @type {AudioContext | undefined} */
let context;

/**
 * Plays `source` with a sharp start and a fading tail.
 * @param {(audio: AudioContext) => [AudioScheduledSourceNode, AudioNode]} make the source and its output
 * @param {{after?: number, lasts: number, volume: number}} shape in seconds
 */
function strike(make, { after = 0, lasts, volume }) {
  // A browser keeps a page silent until it has been touched.
  if (!sound.value || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  context.resume();
  const [source, output] = make(context);
  const start = context.currentTime + after;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + lasts / 12);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + lasts);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + lasts);
}

/** @param {number} frequency @returns {Parameters<typeof strike>[0]} */
const tone = (frequency) => (audio) => {
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
  return [oscillator, oscillator];
};

/**
 * @param {number} frequency
 * @param {number} Q how narrow it is
 * @returns {Parameters<typeof strike>[0]}
 */
const noise = (frequency, Q) => (audio) => {
  const buffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q }))];
};

/** @param {number[]} notes */
const chime = (notes) =>
  notes.forEach((note, index) =>
    strike(tone(note), { after: index * 0.08, lasts: 0.45, volume: 0.1 }),
  );

/** @param {number[][]} chords */
const fanfare = (chords) =>
  chords.forEach((notes, index) => {
    const shape = { after: index * 0.13, lasts: index === chords.length - 1 ? 1.4 : 0.3 };
    notes.forEach((note) => strike(tone(note), { ...shape, volume: 0.09 }));
  });

const FANFARES = {
  blackjack: [[784], [784], [784], [523, 659, 1047]],
  "big-win": [[392], [523], [659], [784], [659], [784], [523, 659, 784, 1047, 1319]],
};

const slideCard = (after = 0) => strike(noise(2600, 0.7), { after, lasts: 0.14, volume: 0.25 });

export function clickChips() {
  strike(noise(4200, 9), { lasts: 0.04, volume: 1 });
  strike(noise(5200, 9), { after: 0.045, lasts: 0.035, volume: 0.6 });
}

/**
 * @param {Schema<"PublicEvent">} event
 * @param {View} view after it
 * @param {SeatView[]} seats those that the listener cares about
 */
export function playSound(event, view, seats) {
  const own = "seat" in event && seats.some(({ seat }) => seat === event.seat);
  switch (event.type) {
    case "card_dealt":
    case "dealer_drew":
    case "hole_card_dealt":
    case "hole_card_shown":
      return slideCard();
    case "shoe_shuffled":
      return Array.from({ length: 12 }, (_, index) => slideCard(index * 0.05));
    case "acted":
      return ["double", "split", "insure"].includes(event.action) && clickChips();
    case "prompted":
      return own && chime([660]);
    case "settled":
      if (!own || event.outcome !== "won") return;
      return event.reason === "natural"
        ? fanfare(FANFARES.blackjack)
        : chime([523, 659, 784, 1047]);
    case "phase_changed":
      return (
        seats.some((seat) => triumphOf(seat, view) === "big-win") && fanfare(FANFARES["big-win"])
      );
  }
}
