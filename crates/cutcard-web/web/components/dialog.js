import { classes, html, useId, useLayoutEffect, useRef } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { Countdown } from "./countdown.js";
import { Form } from "./form.js";
import { Icon } from "./icon.js";

/** What a dialog must not hide, such as the player's turn. */
export const urgent = new Store(
  /** @type {{text: string, deadline?: number | null} | null} */ (null),
);

/**
 * A modal dialog, open for as long as it is drawn. Escape, the cross and the backdrop call `onClose`.
 * One that is `aboutTheHand` need not call the player back to it.
 * @param {{title: string, onClose: () => void, wide?: boolean, aboutTheHand?: boolean,
 *   children: import("../lib/html.js").Children}} props
 */
export function Dialog({ title, onClose, wide, aboutTheHand, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    if (!dialog.current?.querySelector("[autofocus]")) dialog.current?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  /** @param {MouseEvent} event */
  const closeFromBackdrop = ({ target, currentTarget, offsetX, offsetY }) => {
    const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (currentTarget);
    const outside = offsetX < 0 || offsetY < 0 || offsetX > offsetWidth || offsetY > offsetHeight;
    if (target === currentTarget && outside) onClose();
  };
  return html`
    <dialog
      ref=${dialog}
      class=${classes("dialog", wide && "wide")}
      aria-labelledby=${heading}
      tabindex="-1"
      onClose=${onClose}
      onMouseDown=${closeFromBackdrop}
    >
      <header>
        <h2 id=${heading}>${title}</h2>
        <button type="button" class="button quiet small" aria-label="Close" onClick=${onClose}>
          <${Icon} name="close" />
        </button>
        ${!aboutTheHand && html`<${Urgent} />`}
      </header>
      <div class="stack">${children}</div>
    </dialog>
  `;
}

/** @param {Parameters<typeof Dialog>[0] & Parameters<typeof Form>[0]} props */
export const FormDialog = ({ submit, onSubmit, children, ...dialog }) =>
  html`<${Dialog} ...${dialog}><${Form} submit=${submit} onSubmit=${onSubmit}>${children}<//><//>`;

function Urgent() {
  const { text, deadline } = useStore(urgent) ?? {};
  const closeAll = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  return (
    text &&
    html`<div class="urgent-notice notice">
      ${deadline && html`<${Countdown} deadline=${deadline} />`}
      <b role="alert">${text}</b>
      <button type="button" class="button primary small" onClick=${closeAll}>Back to the table</button>
    </div>`
  );
}
