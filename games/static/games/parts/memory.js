// What the browser remembers: this device's preferences, and typed text across a reload.

import { useEffect, useState } from "../vendor/standalone.module.js";
import { useRoom } from "./context.js";

/** @typedef {"localStorage" | "sessionStorage"} Shelf Either may be switched off, or full. */

/** @param {Shelf} shelf @param {string} key */
export function recall(shelf, key) {
  try {
    return window[shelf].getItem(`table:${key}`);
  } catch {
    return null;
  }
}

/** Null forgets. @param {Shelf} shelf @param {string} key @param {string | null} value */
export function remember(shelf, key, value) {
  try {
    if (value === null) window[shelf].removeItem(`table:${key}`);
    else window[shelf].setItem(`table:${key}`, value);
  } catch {
    // The table works without it.
  }
}

/** What was typed is personal, and goes when its author is shut out. @param {string} code */
export function forgetDrafts(code) {
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(`table:${code}:`)) sessionStorage.removeItem(key);
  } catch {
    // Nothing was kept.
  }
}

/** @param {string} name @returns {[boolean, (on: boolean) => void]} */
export function usePreference(name) {
  const [on, setOn] = useState(() => recall("localStorage", name) !== null);
  useEffect(() => remember("localStorage", name, on ? "on" : null), [on]);
  return [on, setOn];
}

/** Text that has been typed but not sent, or null. @param {string} field @returns {[string | null, (text: string | null) => void]} */
export function useDraft(field) {
  const { page, view } = useRoom();
  const key = `${page.code}:${view.you}:${field}`;
  const [draft, setDraft] = useState(() => recall("sessionStorage", key));
  const change = (/** @type {string | null} */ text) => {
    remember("sessionStorage", key, text);
    setDraft(text);
  };
  return [draft, change];
}
