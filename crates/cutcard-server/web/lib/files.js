// Files of text that people bring.

/**
 * A file's text, in whichever encoding Notepad saved it.
 * @param {File} file
 * @param {number} largest the most that it may hold, in KiB
 */
export async function textOf(file, largest) {
  if (file.size > largest * 1024) {
    throw new Error(`${file.name} is over the limit of ${largest} KiB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  const text = new TextDecoder(wide).decode(bytes);
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/**
 * A player file's text, if it still fits in a request beside the rules and a chart.
 * @param {File} file
 */
export const playerIn = (file) => textOf(file, 48);
