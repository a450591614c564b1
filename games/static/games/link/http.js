// Requests to the site's JSON endpoints.

import { _ } from "../words.js";

/** @typedef {{ok: boolean, status: number, body: any}} Answer Unless `ok`, the body is a refusal. */

/** Read at each request, since signing in changes it. */
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * GET, or POST if there is something to send. Status 0 means that the site did not answer.
 * @param {string} url
 * @param {{send?: object, patience?: number, stop?: AbortController}} how
 * @returns {Promise<Answer>}
 */
export async function fetchJson(url, { send, patience = 10_000, stop = new AbortController() } = {}) {
  const timer = setTimeout(() => stop.abort(), patience);
  const posting = send && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(send),
  };
  let status = 0;
  try {
    const response = await fetch(url, { ...posting, cache: "no-store", signal: stop.signal });
    status = response.ok ? 0 : response.status;
    const body = response.status === 204 ? {} : await response.json();
    return { ok: response.ok, status: response.status, body };
  } catch {
    const message = _("The server did not answer. Check your connection and try again.");
    return { ok: false, status, body: { code: "unanswered", message } };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Doubles up to a limit, with jitter so that a full room does not return all at once. @param {number} failures @param {number} longest */
export const backoff = (failures, longest) => Math.min(longest, 250 * 2 ** failures) * (0.6 + 0.4 * Math.random());
