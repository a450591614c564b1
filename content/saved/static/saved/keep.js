// Brings each Save button and note to life, for a guest or an account.

import { send } from "./account.js";
import * as device from "./device.js";

/** @typedef {"save" | "write" | "remove"} Action */

/** @param {HTMLFormElement} form */
export function wire(form) {
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (form.querySelector(selector));
  const [note, basedOn, status] = [field("note"), field("based_on"), part("[role=status]")];
  const [key, title] = [field("key").value, field("title").value];
  const onDevice = form.classList.contains("on-device");
  const words = status.dataset;
  let queue = Promise.resolve();

  /** @param {string | null} stored The note, or null for an item that is not saved. */
  function show(stored, text = stored ?? "") {
    part(".unkept").hidden = stored !== null;
    part(".kept").hidden = stored === null;
    basedOn.value = stored ?? "";
    if (note.value !== text) note.value = text;
  }

  function say(message = "", failed = false) {
    // Writing the same words again would have a screen reader repeat them at every key.
    if (status.textContent !== message) status.textContent = message;
    status.classList.toggle("field-error", failed);
  }

  /** @param {boolean} removing @param {string} text */
  async function store(removing, text) {
    if (!onDevice) {
      const fields = { key, title, note: text, based_on: basedOn.value };
      return send(removing ? { ...fields, remove: "" } : fields);
    }
    if (removing) device.remove(key);
    else device.write({ key, title, note: text });
    return { note: removing ? null : text, problems: [] };
  }

  /** @param {Action} action */
  async function act(action) {
    const sent = note.value;
    const answer = await store(action === "remove", sent).catch(() => null);
    if (!answer || answer.problems.length) {
      return say(answer ? answer.problems.join(" ") : words.failed, true);
    }
    const joined = answer.note !== null && answer.note.trim() !== sent.trim();
    if (answer.note === null || (joined && note.value === sent)) show(answer.note);
    // Typing went on meanwhile: the next save must again keep the other device's words.
    else show(joined ? sent : answer.note, note.value);
    say(joined && sent ? words.joined : words[action]);
    if (action !== "write") part(action === "save" ? "summary" : ".unkept button").focus();
  }

  /** One at a time, so that each save builds on the last. @param {Action} action */
  function enqueue(action) {
    queue = queue.then(() => act(action));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const action = /** @type {any} */ (event.submitter)?.name ?? "write";
    if (action !== "remove" || !note.value.trim() || confirm(words.confirm)) enqueue(action);
  });
  note.addEventListener(onDevice ? "input" : "change", () => enqueue("write"));

  if (onDevice) {
    const refresh = () => show(device.read(key)?.note ?? null);
    refresh();
    /** @type {HTMLDetailsElement} */ (part("details")).open = note.value !== "";
    addEventListener("storage", refresh);
    addEventListener("pageshow", refresh);
  } else {
    addEventListener("beforeunload", (event) => {
      if (note.value.trim() !== basedOn.value.trim()) event.preventDefault();
    });
  }
}

for (const form of document.querySelectorAll("form.keep")) wire(/** @type {any} */ (form));
