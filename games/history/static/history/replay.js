// Steps through the turns that the page already lists.

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const slider = /** @type {HTMLInputElement} */ (one(".stepper input"));
const deal = /** @type {HTMLTemplateElement} */ (one("#replay template")).content.children[0];
const turns = [/** @type {HTMLElement} */ (deal), ...all(".every-turn [data-piles]")];
const buttons = all(".stepper button");

/** @param {number} number */
function show(number) {
  const turn = turns[number];
  if (!turn) return;
  const tops = (turn.dataset.piles ?? "").split(" ");
  const before = (turns[number - 1] ?? turn).dataset.piles?.split(" ") ?? [];
  all(".tops .card").forEach((card, pile) => {
    card.textContent = tops[pile];
    card.classList.toggle("changed", tops[pile] !== before[pile]);
  });
  slider.value = String(number);
  one(".this-turn").replaceChildren(...turn.cloneNode(true).childNodes);
  document.getElementById("chart-cursor")?.setAttribute("d", `M${turn.dataset.played} 0V100`);
  for (const button of buttons) {
    button.setAttribute("aria-disabled", String(!turns[number + Number(button.dataset.step)]));
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
}
slider.addEventListener("input", () => show(slider.valueAsNumber));
for (const link of all("a[href^='#turn-']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    show(turns.indexOf(one(link.getAttribute("href") ?? "")));
    one("#replay").focus();
  });
}

one("#replay-title").textContent = one("#replay-title").dataset.stepping ?? "";
one(".every-turn").removeAttribute("open");
show(0);
one(".stepper").hidden = one(".this-turn").hidden = false;

export {};
