// Dragging with a mouse, as a short cut for tap-then-tap. A finger always scrolls.
// The drag lives outside the rendered page, so updates cannot interrupt it.

const SLACK = 8;

/**
 * Call on pointerdown. Once the pointer moves, `pick` runs; a drop clicks the `[data-drop]` beneath.
 * @param {PointerEvent} down
 * @param {() => void} pick
 */
export function dragFrom(down, pick) {
  const source = /** @type {HTMLElement} */ (down.currentTarget);
  const card = source.matches(".card") ? source : source.querySelector(".card");
  if (down.pointerType !== "mouse" || down.button !== 0 || !card) return;
  const done = new AbortController();
  const ghost = /** @type {HTMLElement} */ (card.cloneNode(true));
  ghost.classList.add("ghost");
  ghost.inert = true;

  const follow = (/** @type {PointerEvent} */ move) => {
    if (!ghost.isConnected) {
      if (Math.hypot(move.x - down.x, move.y - down.y) < SLACK) return;
      document.body.append(ghost);
      pick();
    }
    ghost.style.left = `${move.x}px`;
    ghost.style.top = `${move.y}px`;
  };
  const finish = (/** @type {PointerEvent} */ up) => {
    done.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    const target = document.elementFromPoint(up.x, up.y)?.closest("[data-drop]");
    if (up.type === "pointerup" && target instanceof HTMLElement) target.click();
  };
  addEventListener("pointermove", follow, { signal: done.signal });
  addEventListener("pointerup", finish, { signal: done.signal });
  addEventListener("pointercancel", finish, { signal: done.signal });
}
