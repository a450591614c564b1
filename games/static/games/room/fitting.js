// Nobody scrolls a TV, so a shared screen shrinks its type until the whole table shows.

import { useEffect, useLayoutEffect } from "../vendor/standalone.module.js";

const SMALLEST = 55;
const STEP = 3;

function fit() {
  const page = document.documentElement;
  for (let percent = 100; percent >= SMALLEST; percent -= STEP) {
    page.style.setProperty("--fit", `${percent / 100}`);
    if (page.scrollHeight <= page.clientHeight) return;
  }
}

/** @param {boolean} screen */
export function useFitting(screen) {
  useLayoutEffect(() => {
    if (screen) fit();
  });
  useEffect(() => {
    if (!screen) return;
    const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
    watcher.observe(document.body);
    return () => watcher.disconnect();
  }, []);
}
