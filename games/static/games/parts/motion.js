// Cards travel to where they are put, unless the visitor has asked for reduced motion.

import { useLayoutEffect, useRef } from "../vendor/standalone.module.js";

const GLIDE = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} element @param {number} x @param {number} y */
function glide(element, x, y) {
  if ((x || y) && !calm()) element.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, GLIDE);
}

/** @param {Element} card @param {DOMRect} origin */
export function flyFrom(card, origin) {
  const here = card.getBoundingClientRect();
  glide(card, origin.x + (origin.width - here.width) / 2 - here.x, origin.y + (origin.height - here.height) / 2 - here.y);
}

/** A ref for a list whose children glide to their new places when `order` changes. @param {string} order */
export function useGliding(order) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const items = () => /** @type {HTMLElement[]} */ ([...(list.current?.children ?? [])]);
  const before = new Map(items().map((item) => [item, [item.offsetLeft, item.offsetTop]]));
  useLayoutEffect(() => {
    for (const item of items()) {
      const was = before.get(item);
      if (was) glide(item, was[0] - item.offsetLeft, was[1] - item.offsetTop);
    }
  }, [order]);
  return list;
}
