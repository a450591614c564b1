// The Saved page. For a guest it holds everything that can be saved, hidden; this shows theirs.

import * as device from "./device.js";
import { wire } from "./keep.js";

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);
const shelf = find("#shelf");

const copyOf = (/** @type {string} */ template) =>
  find(template).content.firstElementChild.cloneNode(true);

/** A card for an item whose guide or twist is no longer on the site. */
function withdrawn(/** @type {device.Item} */ item) {
  const card = shelf.appendChild(copyOf("#withdrawn"));
  card.dataset.key = item.key;
  find("h2", card).textContent = card.dataset.title = item.title;
  return card;
}

function showDeviceItems() {
  const items = device.items();
  for (const item of items) {
    const card = find(`[data-key="${CSS.escape(item.key)}"]`, shelf) ?? withdrawn(item);
    if (find("form", card)) continue;
    const form = card.appendChild(copyOf("#blank_form"));
    const { title } = card.dataset;
    find("[name=key]", form).value = item.key;
    find("[name=title]", form).value = title;
    for (const name of form.querySelectorAll("button .visually-hidden")) name.append(title);
    wire(form);
    card.hidden = false;
  }
  find("#nothing_saved").hidden = items.length > 0;
}

/** What the account could not take stays on the device, where its owner can still copy it. */
function showLeftBehind() {
  const notice = find("#left_behind");
  const items = device.items();
  notice.hidden = items.length === 0;
  find("pre", notice).textContent = items.map((item) => `${item.title}\n${item.note}`).join("\n\n");
}

if (find("#withdrawn")) {
  showDeviceItems();
  addEventListener("storage", showDeviceItems);
} else {
  document.addEventListener("saved:left-behind", showLeftBehind);
}
