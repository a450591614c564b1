// Hiding one's cards from someone looking on, and peeking at them.

import { html, useState } from "../vendor/standalone.module.js";
import { _ } from "../words.js";
import { Icon } from "./icons.js";
import { usePreference } from "./memory.js";

/** @returns {{covered: boolean, controls: Markup}} While `covered`, draw no secret. */
export function useCover() {
  const [hiding, setHiding] = usePreference("hide-cards");
  const [peeking, setPeeking] = useState(false);
  const stop = () => setPeeking(false);
  const controls = html`<div class="cover">
    ${hiding && html`<button class="small peek" onPointerDown=${() => setPeeking(true)} onPointerUp=${stop}
      onPointerLeave=${stop} onPointerCancel=${stop} onBlur=${stop} onKeyUp=${stop}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => setPeeking([" ", "Enter"].includes(event.key))}
      onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}><${Icon} name="eye" />${_("Hold to peek")}</button>`}
    <button class="small quiet" onClick=${() => setHiding(!hiding)}>${hiding ? _("Show my cards") : _("Hide my cards")}</button>
  </div>`;
  return { covered: hiding && !peeking, controls };
}
