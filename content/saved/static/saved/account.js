// An account's saved items, on the server.

/**
 * Saves or removes one item. Throws if the server cannot be reached or gives no answer of its own.
 * @param {Record<string, string>} fields
 * @returns {Promise<{note: string | null, problems: string[]}>}
 */
export async function send(fields) {
  const settings = /** @type {HTMLElement} */ (document.getElementById("saved_account")).dataset;
  const response = await fetch(settings.url ?? "", {
    method: "POST",
    headers: { Accept: "application/json", "X-CSRFToken": settings.token ?? "" },
    body: new URLSearchParams(fields),
  });
  return response.json();
}
