// A guest's saved items, in this browser. Each has its own entry, so two tabs never clash.

const PREFIX = "cooprules.saved.";

/** @typedef {{key: string, title: string, note: string}} Item */

/** @returns {Item[]} */
export function items() {
  let names;
  try {
    names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  } catch {
    return []; // Storage is switched off, so nothing was ever saved.
  }
  return names.sort().flatMap((name) => read(name.slice(PREFIX.length)) ?? []);
}

/** @returns {Item | null} */
export function read(/** @type {string} */ key) {
  try {
    const { title, note } = JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
    return typeof title === "string" && typeof note === "string" ? { key, title, note } : null;
  } catch {
    return null;
  }
}

/** Throws if storage is full or switched off. */
export function write(/** @type {Item} */ { key, title, note }) {
  localStorage.setItem(PREFIX + key, JSON.stringify({ title, note }));
}

export function remove(/** @type {string} */ key) {
  localStorage.removeItem(PREFIX + key);
}
