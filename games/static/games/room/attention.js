// Calling a player back to the table: the tab's title, a chime, and a screen that stays lit.

import { useEffect } from "../vendor/standalone.module.js";
import { _ } from "../words.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let a page make sound only after a tap. */
const wakeAudio = () => (audio ??= new AudioContext()).resume();

export function chime() {
  wakeAudio();
  if (!audio) return;
  for (const [step, pitch] of [659, 880].entries()) {
    const start = audio.currentTime + step * 0.13;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/** The browser drops the lock whenever the tab is hidden, and has none over plain HTTP. */
function stayAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}

/** @param {RoomNow} room @param {boolean} sound */
export function useAttention({ view, me, offered, running, held, page }, sound) {
  const myTurn = me !== undefined && view.waiting_for.includes(me.id);
  const title = `${view.room.name ?? offered.title} · Cooprules`;
  const busy = running || held || page.screen;
  useEffect(() => {
    document.title = myTurn ? `${_("Your turn")} · ${title}` : title;
    return () => void (document.title = title);
  }, [myTurn, title]);
  useEffect(() => {
    if (myTurn && sound) chime();
  }, [myTurn]);
  useEffect(() => {
    if (sound) addEventListener("click", wakeAudio, { once: true });
  }, [sound]);
  useEffect(() => (busy ? stayAwake() : undefined), [busy]);
}
