import { classes, html, useId, useLayoutEffect, useRef } from "../lib/html.js";
import { Icon } from "./icon.js";

/**
 * A modal dialog, open for as long as it is drawn. Escape, the cross and the backdrop call `onClose`.
 * @param {{title: string, onClose: () => void, wide?: boolean, children: import("../lib/html.js").Children}} props
 */
export function Dialog({ title, onClose, wide, children }) {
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
      </header>
      <div class="stack">${children}</div>
    </dialog>
  `;
}
