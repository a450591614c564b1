// "Tick all" for the queue's bulk decisions.
const label = document.getElementById("tick-all");
const all = label?.querySelector("input");
if (label && all) {
  label.hidden = false;
  all.addEventListener("change", () => {
    for (const box of document.querySelectorAll('input[type="checkbox"][form="bulk"]')) {
      /** @type {HTMLInputElement} */ (box).checked = all.checked;
    }
  });
}
