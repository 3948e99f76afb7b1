// The package's types. Most are written from the Rust declarations, by js/schemas/write.js.

/** @import { components as Asked } from "./questions.js" */
/** @import { components as Answered } from "./answers.js" */

/** @typedef {Asked["schemas"]} Questions What may be asked, and its parts, by name. */
/** @typedef {Answered["schemas"]} Answers What is answered, and its parts, by name. */

/** @typedef {Questions["Money"]} Amount A whole number, or a decimal as text, such as `"2.50"`. */
/** @typedef {Questions["PlayerSpec"]} Player */
/** @typedef {Questions["RulesRequest"]} RulesRequest */
/** @typedef {Questions["Wager"]} WagerRequest */
/** @typedef {Answers["GameEvent"]} GameEvent */
/** @typedef {Answers["GameView"]} GameView */
/** @typedef {Answers["Move"]} Move */
/** @typedef {Answers["Rules"]} Rules */

/**
 * @template Answer
 * @typedef {import("./pool/pool.js").JobOptions<Answer>} JobOptions
 */

/** @typedef {Error & { code: string }} CutcardError What is thrown. `code` is a fixed word. */

export {};
