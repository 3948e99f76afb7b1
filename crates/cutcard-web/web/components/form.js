// Labelled fields, and a form that shows why it was refused.

import { useAction } from "../lib/hooks.js";
import { html, useId } from "../lib/html.js";

/** @import { Children } from "../lib/html.js" */

/**
 * An input with its label, or a list to choose from where there are `options` (values and their
 * labels), or a text area where there are `rows`. Other props go to the input.
 * @param {{label: string, hint?: string, fault?: string, options?: [unknown, string][],
 *   onValue?: (value: string) => void} & Record<string, unknown>} props
 */
export function Field({ label, hint, fault, options, onValue, ...rest }) {
  const id = useId();
  const note = fault || hint;
  const control = {
    id,
    "aria-invalid": fault ? true : undefined,
    "aria-describedby": note ? `${id}-note` : undefined,
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      onValue?.(event.currentTarget.value),
    ...rest,
  };
  const tag = options ? "select" : rest.rows ? "textarea" : "input";
  const choices = options?.map(
    ([value, text]) => html`
      <option value=${value}>${text}</option>
    `,
  );
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${tag} ...${control}>${choices}<//>
      ${
        note &&
        html`
          <p id="${id}-note" class=${fault ? "fault" : "hint"}>${note}</p>
        `
      }
    </div>
  `;
}

/** @param {{label: Children, checked: boolean, onValue: (checked: boolean) => void}} props */
export const Switch = ({ label, checked, onValue }) => html`
  <label class="switch">
    <input type="checkbox" role="switch" checked=${checked} onChange=${() => onValue(!checked)} />
    <span>${label}</span>
  </label>
`;

/**
 * Says what went wrong, if anything did.
 * @param {{error?: string | Error | null}} props
 */
export const Failure = ({ error }) =>
  error
    ? html`
        <p class="notice bad" role="alert">${error instanceof Error ? error.message : error}</p>
      `
    : null;

/**
 * Calls `onSubmit` with its named fields, and shows what that throws above the `submit` button
 * until a field is changed.
 * @param {{submit: string, onSubmit: (fields: any) => unknown, children?: Children}} props
 */
export function Form({ submit, onSubmit, children }) {
  const { busy, error, run, dismiss } = useAction();
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function send(event) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget));
    if (!busy) run(() => onSubmit(fields));
  }
  return html`
    <form class="stack" onSubmit=${send} onInput=${dismiss}>
      ${children}
      <${Failure} error=${error} />
      <div class="row end submit">
        <button class="button primary" aria-disabled=${busy}>${submit}</button>
      </div>
    </form>
  `;
}
