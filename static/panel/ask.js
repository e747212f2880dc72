// A request that the server answers in JSON, or with a piece of a page.

/** From the cookie, since logging in again in another tab makes the page's own out of date. */
export const csrfToken = () => document.cookie.match(/(?:^|; )reldens_admin_csrf=(\w+)/)?.[1] ?? "";

/** Names one wish of the person. The server acts once on requests with the same key. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Resolves to the answer, to {html} or to {error}. With a `body`, it is a POST. A `key` marks a write. */
export async function ask(url, { body, key, ...options } = {}) {
  body?.delete("csrfmiddlewaretoken");
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken(), ...(key && { "Idempotency-Key": key }) };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, ...options });
    if (key) dispatchEvent(new Event("written"));
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    if (response.redirected) return { error: "Your login has expired. Log in again in another tab, and then try again here." };
    if (response.ok) return { html: await response.text() };
    return { error: `The server answered “${response.status} ${response.statusText}”.` };
  } catch {
    return { error: "The server did not answer. Try again, or reload the page to see what is saved.", isLost: true };
  }
}
