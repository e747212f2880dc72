// A request that the server answers in JSON.

/** Resolves to the answer, or to {error}. With a `body`, it is a POST. */
export async function ask(url, { body, headers, keepalive } = {}) {
  const options = { method: body ? "POST" : "GET", body, keepalive, headers: { Accept: "application/json", ...headers } };
  try {
    const response = await fetch(url, options);
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    if (response.redirected) return { error: "You have been logged out. Reload the page." };
    return { error: `The server answered “${response.status} ${response.statusText}”.` };
  } catch {
    return { error: "The server did not answer. Reload the page to see what is saved." };
  }
}
