// Values that components share, some of which the browser keeps between visits.

import { useLayoutEffect, useState } from "./html.js";

/** @template T */
export class Store {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.#listeners.forEach((listener) => listener(value));
  }

  /**
   * Calls `listener` with each new value, until the returned function is called.
   * @param {(value: T) => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/**
 * A store that is kept in the browser and shared by its tabs. Where storage is forbidden or full,
 * it lasts as long as the page.
 * @template T
 * @param {string} name
 * @param {T} initial
 * @returns {Store<T>}
 */
export function persisted(name, initial) {
  const key = keyOf(name);
  const read = () => attempt(() => JSON.parse(localStorage.getItem(key) ?? "null")) ?? initial;
  const store = new Store(read());
  // Another tab's value is not written back, as that tab may have stored a newer one by then.
  let isFromStorage = false;
  store.subscribe((value) => {
    if (!isFromStorage) attempt(() => localStorage.setItem(key, JSON.stringify(value)));
    isFromStorage = false;
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    isFromStorage = true;
    store.set(read());
  });
  return store;
}

/**
 * Frees the room that a persisted store took.
 * @param {string} name
 */
export const forget = (name) => attempt(() => localStorage.removeItem(keyOf(name)));

/** @param {string} name */
function keyOf(name) {
  return `cutcard.v1.${name}`;
}

/** @param {() => any} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * A store's value; the component is drawn again when it changes.
 * @template T
 * @param {Store<T>} store
 */
export function useStore(store) {
  const [, redraw] = useState({});
  const drawn = store.value;
  // An ordinary effect waits for a paint, and keys pressed before that would find stale buttons.
  useLayoutEffect(() => {
    if (store.value !== drawn) redraw({});
    return store.subscribe(() => redraw({}));
  }, [store]);
  return drawn;
}
