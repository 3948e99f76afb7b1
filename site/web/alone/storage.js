// The house's rows, in IndexedDB.

import { failure } from "../house/module.js";

const [ROWS, REVISION] = ["rows", "revision"];

/** @type {IDBDatabase | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(refused(request.error));
  });

/**
 * It is worth trying again, as a phone may close the database while the app is out of sight.
 * @param {any} cause
 */
const refused = (cause) =>
  failure("unavailable", `this browser will not store the game (${cause?.name ?? "aborted"})`, 503);

/** @param {IDBDatabase} opened */
function begin(opened) {
  try {
    return opened.transaction([ROWS, REVISION], "readwrite", { durability: "strict" });
  } catch (cause) {
    throw refused(cause);
  }
}

function open() {
  const request = indexedDB.open("cutcard", 1);
  request.onupgradeneeded = () =>
    [ROWS, REVISION].map((it) => request.result.createObjectStore(it));
  return resultOf(request);
}

/** The rows, for the length of one transaction. */
export class Rows {
  /** @param {IDBTransaction} transaction */
  constructor(transaction) {
    this.rows = transaction.objectStore(ROWS);
    this.revisions = transaction.objectStore(REVISION);
  }

  /** Something that is different after each change, by whichever tab. */
  revision() {
    return resultOf(this.revisions.get(0));
  }

  async all() {
    const [keys, rows] = await Promise.all(
      [this.rows.getAllKeys(), this.rows.getAll()].map(resultOf),
    );
    return Object.fromEntries(keys.map((key, place) => [key, rows[place]]));
  }

  clear() {
    this.rows.clear();
  }

  /**
   * Gives the new revision.
   * @param {Record<string, object | null>} changes null deletes a row
   */
  change(changes) {
    for (const [key, row] of Object.entries(changes)) {
      if (row) this.rows.put(row, key);
      else this.rows.delete(key);
    }
    const revision = Math.random();
    this.revisions.put(revision, 0);
    return revision;
  }
}

/**
 * Gives what `work` gives, once its changes are on the disk. It may wait for nothing but `rows`.
 * @template T
 * @param {(rows: Rows) => Promise<T>} work
 */
export async function inTransaction(work) {
  database ??= await open();
  const transaction = begin(database);
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(refused(transaction.error));
  });
  return (await Promise.all([work(new Rows(transaction)), stored]))[0];
}
