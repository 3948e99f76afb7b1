// cutcard for JavaScript: the engine, the analyser and the simulator.

export { chart, edge, grade, hand, removal, ruleEffects, sideBets } from "./analyser.js";
export { Game } from "./game.js";
export { load } from "./load.js";
export { compare, indices, ramp, sessions, simulate } from "./simulator.js";
export * from "./types.js";
