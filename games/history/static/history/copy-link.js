const link = /** @type {HTMLInputElement} */ (document.getElementById("share-link"));
const button = /** @type {HTMLElement} */ (document.getElementById("copy-link"));
const said = /** @type {HTMLElement} */ (document.getElementById("copied"));

button.hidden = false;
button.addEventListener("click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    said.textContent = said.dataset.copied ?? "";
  } catch {
    // Over plain HTTP there is no clipboard.
    said.textContent = said.dataset.selected ?? "";
  }
});

export {};
