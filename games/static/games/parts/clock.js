// Drawing against the server's clock.

import { useEffect, useState } from "../vendor/standalone.module.js";

/** How many of these times have passed. Draws again as each one does. @param {number[]} times Ascending. @param {() => number} now */
export function usePassed(times, now) {
  const [, redraw] = useState({});
  const passed = times.filter((time) => time <= now()).length;
  useEffect(() => {
    if (passed === times.length) return;
    const timer = setTimeout(() => redraw({}), (times[passed] - now()) * 1000 + 5);
    return () => clearTimeout(timer);
  });
  return passed;
}

/** Whether `on` has held for this long, so that a blink shows nothing. @param {boolean} on @param {number} milliseconds */
export function useLasting(on, milliseconds) {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(on), milliseconds);
    return () => clearTimeout(timer);
  }, [on]);
  return on && lasted;
}
