// Runs on every signed-in page: moves what this browser saved as a guest into the account.
// An item leaves the device only once the server has it, so an interrupted merge just resumes.

import { send } from "./account.js";
import * as device from "./device.js";

/** Whether the item moved. */
async function move(/** @type {device.Item} */ item) {
  const answer = await send(item).catch(() => null);
  const moved = answer?.problems.length === 0 && device.read(item.key)?.note === item.note;
  if (moved) device.remove(item.key);
  return moved;
}

const moved = await Promise.all(device.items().map(move));
if (moved.includes(true) && document.querySelector(".keep, #shelf")) location.reload();
else if (moved.length) document.dispatchEvent(new Event("saved:left-behind"));
