// Line icons on a 24-unit grid.

import { html } from "../vendor/standalone.module.js";

const PATHS = {
  up: "M12 20V4M5 11l7-7 7 7",
  down: "M12 4v16M5 13l7 7 7-7",
  move: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  here: "M20 12H4M11 5l-7 7 7 7",
  back: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  tick: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  pin: "M12 21v-6M6 15h12l-3-5V4H9v6z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  fire: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-6 1 1 1 2 2 3 2-3 1-6 2-10z",
};

/** @param {{name: keyof typeof PATHS}} props */
export const Icon = ({ name }) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
