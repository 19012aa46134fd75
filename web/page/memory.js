/** A little text that stays in this browser. A full or forbidden store is reported when a project is saved. */

/** @param {string} name */
const keyOf = (name) => `rootecho ${name} ${location.pathname}`;

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, words: string) => void} */
export function remember(name, words) {
  try {
    localStorage.setItem(keyOf(name), words);
  } catch {
    // The work goes on, on the screen.
  }
}
