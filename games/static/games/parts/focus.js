// Keeps a keyboard's place while other people's moves rearrange the page.

/** If the focused element is moved it keeps the focus; if it goes, the prompt takes it. @param {HTMLElement} root */
export function keepFocusIn(root) {
  /** @type {HTMLElement | null} */
  let focused = null;
  const adrift = () => document.activeElement === document.body;
  root.addEventListener("focusin", (event) => (focused = /** @type {HTMLElement} */ (event.target)));
  root.addEventListener("focusout", () => setTimeout(() => adrift() && (focused = null)));
  // Safari gives a clicked button no focus, which the table's keys depend on.
  root.addEventListener("click", ({ target }) => adrift() && /** @type {Element} */ (target).closest("button")?.focus({ preventScroll: true }));
  new MutationObserver(() => {
    if (!focused || !adrift()) return;
    (focused.isConnected ? focused : document.getElementById("prompt"))?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

/** Focus an element once the coming render has drawn it. @param {string} selector */
export function focusSoon(selector) {
  setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus());
}
