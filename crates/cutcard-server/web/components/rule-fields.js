export * from "../lib/rules.js";
