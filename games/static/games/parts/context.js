// How any part of the table reaches the room.

import { createContext, useContext } from "../vendor/standalone.module.js";
import { _, listed } from "../words.js";

/** @type {import("../vendor/standalone.module.js").Context<RoomNow>} */
export const RoomContext = createContext(/** @type {RoomNow | null} */ (null));

export const useRoom = () => useContext(RoomContext);

/** "Bo, Cy and you". @param {RoomNow} room @param {string[]} ids */
export function names({ me, seat }, ids) {
  const others = ids.filter((id) => id !== me?.id).map((id) => seat(id).name);
  return listed(others.length < ids.length ? [...others, _("you")] : others);
}

/** Whether they are in the running game. @param {RoomNow} room @param {string} id */
export const holdsCards = ({ view, running }, id) => running && (view.game?.players.includes(id) ?? false);

/** The newest unanswered command of a type. @param {RoomNow} room @param {string} type */
export const pendingOf = (room, type) => room.pending.filter((command) => command.type === type).at(-1);

/** The room's settings, with the host's unanswered changes. @param {RoomNow} room @returns {Setup} */
export const settingsOf = (room) =>
  Object.assign({}, room.view.room, ...room.pending.filter((command) => command.type === "configure"));
