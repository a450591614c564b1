// Fields whose text outlives updates, refusals and reloads.

import { html, useRef } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { useDraft } from "./memory.js";
import { classes } from "./pieces.js";

/** How to ask about words that the number check held back. @returns {Anyway} */
export const sendAnyway = () => ({ title: _("Send it anyway?"), yes: _("Send it anyway"), no: _("Reword it") });

/** @param {(text: string) => void} take */
export const typed = (take) => (/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {() => void} submit */
export const submitted = (submit) => (/** @type {Event} */ event) => {
  event.preventDefault();
  submit();
};

/**
 * One field and its button. The text stays until `send` says that it was taken.
 * @param {{id: string, label: string, button: string, limit: number, send: (text: string) => Promise<boolean>,
 *   value?: string, placeholder?: string, bare?: boolean, optional?: boolean}} props
 */
export function Line({ id, label, button, limit, send, value = "", placeholder, bare, optional }) {
  const [draft, setDraft] = useDraft(id);
  const text = draft ?? value;
  const latest = useRef(text);
  const sending = useRef(/** @type {string | null} */ (null));
  latest.current = text;

  const submit = async () => {
    if (sending.current === text || text === value || !(optional || text.trim())) return;
    sending.current = text;
    const taken = await send(text);
    sending.current = null;
    if (!taken) document.getElementById(id)?.focus();
    else if (latest.current === text) setDraft(null);
    else if (!value && latest.current.startsWith(text)) setDraft(latest.current.slice(text.length));
  };
  return html`<form class="line" onSubmit=${submitted(submit)}>
    <label for=${id} class=${classes("", { "visually-hidden": bare })}>${label}</label>
    <input id=${id} type="text" dir="auto" autocomplete="off" enterkeyhint="send" maxlength=${limit}
      placeholder=${placeholder} value=${text} onInput=${typed(setDraft)} />
    <button>${button}</button>
  </form>`;
}
