// How any part of the table reaches the room.

import { createContext, useContext } from "../vendor/standalone.module.js";
import { listed } from "../words.js";

/** @type {import("../vendor/standalone.module.js").Context<RoomNow>} */
export const RoomContext = createContext(/** @type {RoomNow | null} */ (null));

export const useRoom = () => useContext(RoomContext);

/** @param {RoomNow} room @param {string[]} ids */
export const names = (room, ids) => listed(ids.map((id) => room.seat(id).name));

/** The newest unanswered command of a type. @param {RoomNow} room @param {string} type */
export const pendingOf = (room, type) => room.pending.filter((command) => command.type === type).at(-1);

/** The room's settings, with the host's unanswered changes. @param {RoomNow} room @returns {Setup} */
export const settingsOf = (room) =>
  Object.assign({}, room.view.room, ...room.pending.filter((command) => command.type === "configure"));
