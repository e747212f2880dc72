// Logs in without leaving the page, and then sends the form that the page holds.

import { csrfToken } from "./ask.js";

const login = document.getElementById("log-in");
const held = document.getElementById("resend");

login.addEventListener("submit", async (event) => {
  if (!held) return;
  event.preventDefault();
  login.elements.csrfmiddlewaretoken.value = csrfToken();
  const answer = await fetch(login.action, { method: "POST", body: new FormData(login), redirect: "manual" });
  if (answer.type !== "opaqueredirect") {
    const textContent = answer.ok ? "That username and password do not match." : "Too many attempts. Try again in 15 minutes.";
    Object.assign(login.querySelector(".error"), { textContent, hidden: false });
    return;
  }
  held.querySelector("[name=csrfmiddlewaretoken]").value = csrfToken();
  [login.hidden, held.hidden] = [true, false];
  held.querySelector("button").click();
});
