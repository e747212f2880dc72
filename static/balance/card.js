// The fights beside a form. They follow each verdict, by a dry run of the same data.

import { ask } from "../panel/ask.js";

const card = document.getElementById("balance");
const form = document.querySelector("#content-main > form");
/** The form's data at its last verdict, if it has been edited. */
let typed;
let request;

function fights(signal) {
  const picks = new URLSearchParams(new FormData(card.querySelector("form")));
  if (!typed) return ask(`${card.dataset.url}&fights&${picks}`, { signal });
  const body = new URLSearchParams(typed);
  body.set("_dry_run", "balance");
  return ask(`${location.pathname}?${picks}`, { body, signal });
}

async function refresh() {
  if (card.hidden) return;
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const { html, error } = await fights(signal);
  if (signal.aborted) return;
  const place = card.querySelector("[data-fights]");
  const scrolled = place.querySelector(".fights")?.scrollTop;
  if (error) place.textContent = error;
  else place.innerHTML = html;
  // A form that does not validate is answered with its verdict, which the page shows already.
  if (place.querySelector(".problems")) place.textContent = "Its fights show once the form is complete.";
  place.querySelector(".fights")?.scrollTo(0, scrolled);
}

card.addEventListener("change", refresh);
form.addEventListener("judged", ({ detail }) => {
  typed = detail;
  refresh();
});

const { html } = await ask(card.dataset.url);
card.innerHTML = html ?? "";
card.hidden = !html;
if (typed) refresh();
