// How this browser shows and sounds a table.

import { persisted } from "../lib/store.js";

export const sound = persisted("sound", false);
export const quickPace = persisted("quick-pace", false);
export const reactionsShown = persisted("reactions", true);
