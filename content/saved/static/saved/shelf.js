// The Saved page. For a guest it holds everything that can be saved, hidden; this shows theirs.

import * as device from "./device.js";
import { wire } from "./keep.js";

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);
const shelf = find("#shelf");

/** A card for an item whose guide or twist is no longer on the site. */
function withdrawn(/** @type {device.Item} */ item) {
  const card = find("#withdrawn").content.firstElementChild.cloneNode(true);
  find("h2", card).textContent = find("[name=title]", card).value = item.title;
  find("[name=key]", card).value = item.key;
  shelf.append(card);
  wire(find("form", card));
  return card;
}

function showDeviceItems() {
  const items = device.items();
  for (const item of items) {
    const card = find(`[name=key][value="${CSS.escape(item.key)}"]`, shelf)?.closest("#shelf > li");
    (card ?? withdrawn(item)).hidden = false;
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
