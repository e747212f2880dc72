// Says what ships as the ticks change. Without this, a button asks the server for the page again.
import { ask } from "../panel/ask.js";

const ticks = document.getElementById("ticks");
const choice = document.getElementById("choice");
let request;

function setBusy(isBusy) {
  choice.ariaBusy = isBusy;
  choice.querySelector(".actions").inert = isBusy;
}

function show({ html, along, query }) {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  // A screen reader speaks only of a status that was there before.
  const status = choice.querySelector("[role=status]");
  status.replaceChildren(...fresh.firstElementChild.childNodes);
  while (status.nextSibling) status.nextSibling.remove();
  status.after(...[...fresh.children].slice(1));
  for (const box of document.querySelectorAll(".things [name=only]")) box.defaultChecked = box.checked;
  for (const badge of document.querySelectorAll("[data-along]")) badge.hidden = !along.includes(badge.dataset.along);

  const address = new URLSearchParams(location.search);
  for (const name of ["only", "choosing"]) address.delete(name);
  history.replaceState(null, "", `?${[address.toString(), query].filter(Boolean).join("&")}`);
  for (const next of document.querySelectorAll(".things [name=next]")) {
    next.value = location.pathname + location.search + new URL(next.value, location).hash;
  }
}

// Enter in the name's field reaches even an inert button.
choice.closest("form").addEventListener("submit", (event) => choice.ariaBusy === "true" && event.preventDefault());

document.addEventListener("change", async ({ target }) => {
  if (target.form !== ticks) return;
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const query = new URLSearchParams([...new FormData(ticks), ["seen", ticks.dataset.seen]]);
  setBusy(true);
  const answer = await ask(`${ticks.dataset.url}?${query}`, { signal });
  if (signal.aborted) return;
  if (answer.error) document.querySelector("#outdated p").textContent = answer.error;
  else show(answer);
  setBusy(false);
});
