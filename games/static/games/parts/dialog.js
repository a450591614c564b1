// Dialogs, and the refusal that shows over whatever is in front.

import { html, useLayoutEffect, useRef } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { useRoom } from "./context.js";
import { IconButton } from "./pieces.js";

/** Opens a <dialog> while it is drawn; the browser traps the focus, and gives it back. */
function useModal() {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return dialog;
}

/** Runs `close` on Escape, but not when the dialog is only being replaced. @param {() => void} close */
const whenClosed = (close) => (/** @type {Event} */ event) => /** @type {Node} */ (event.target).isConnected && close();

export function Complaint() {
  const { complaint, complain } = useRoom();
  return html`<div class="complaint" role="alert">
    ${complaint && html`<p class="notice error">${complaint}<${IconButton} icon="close" label=${_("Dismiss")} onClick=${() => complain(null)} /></p>`}
  </div>`;
}

/** @param {{title: string, children: Markup}} props */
export function Dialog({ title, children }) {
  const { show } = useRoom();
  const close = () => show(null);
  return html`<dialog class="sheet" ref=${useModal()} aria-labelledby="sheet-title" onclose=${whenClosed(close)}>
    <div class="sheet-head">
      <h2 id="sheet-title" dir="auto">${title}</h2>
      <${IconButton} icon="close" label=${_("Close")} onClick=${close} />
    </div>
    ${children}
    <${Complaint} />
  </dialog>`;
}

/** "Are you sure?" The safe answer has the focus. @param {{question: Question, answer: (yes: boolean) => void}} props */
export function Asking({ question, answer }) {
  return html`<dialog class="asking" role="alertdialog" ref=${useModal()} aria-labelledby="asking-title"
    aria-describedby="asking-text" onclose=${whenClosed(() => answer(false))}>
    <h2 id="asking-title">${question.title}</h2>
    <p id="asking-text">${question.text}</p>
    <div class="actions">
      <button onClick=${() => answer(false)}>${question.no ?? _("Cancel")}</button>
      <button class=${question.danger ? "danger" : "primary"} onClick=${() => answer(true)}>${question.yes}</button>
    </div>
  </dialog>`;
}
