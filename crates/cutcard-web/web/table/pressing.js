import { toast } from "../components/toast.js";

/**
 * The props of a button that, when it cannot be used, stays in reach and says why.
 * @param {() => unknown} onPress
 * @param {string | false} [blocked] the reason
 */
export const pressing = (onPress, blocked) => ({
  "aria-disabled": Boolean(blocked),
  title: blocked || undefined,
  onClick: () => (blocked ? toast(blocked) : onPress()),
});
