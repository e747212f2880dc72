// Sends the pull page's forms with a progress bar, and packs a chosen folder for the server.

import { ask, csrfToken, newKey } from "../panel/ask.js";

const ASSET = /\.(json|ts[xj]|png|jpe?g|gif|webp|mp3|ogg|wav|m4a|aac|opus|flac|webm)$/i;
const POLL_MS = 600;

const panel = document.getElementById("pull-progress");
const bar = panel.querySelector("progress");
const failure = document.getElementById("pull-error");

function show(text, share) {
  panel.firstElementChild.textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

// A form upload drops each file's path, so the files go end to end beside a list of them.
function addFolder(data, input) {
  const folders = input.dataset.folders.split(" ");
  const isWanted = (path) => ASSET.test(path) && folders.some((folder) => `/${path}`.includes(`/${folder}`));
  const files = [...input.files].filter((file) => isWanted(file.webkitRelativePath));
  const bundle = new Blob(files);
  const { maxFiles, maxBytes } = input.dataset;
  if (files.length > maxFiles || bundle.size > maxBytes) {
    throw new Error(`A pull takes at most ${maxFiles} maps and sprites, of 1 GB in all.`);
  }
  data.set("listing", JSON.stringify(files.map((file) => [file.webkitRelativePath, file.size])));
  data.set("bundle", bundle, "bundle");
}

async function followServer(request) {
  show("Reading the game");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (request.readyState === XMLHttpRequest.DONE) return;
    const { progress } = await ask(panel.dataset.url);
    if (progress) show(progress);
  }
}

// fetch() cannot report the progress of an upload.
function send(data) {
  const request = new XMLHttpRequest();
  request.open("POST", location.href);
  request.setRequestHeader("Accept", "application/json");
  request.setRequestHeader("Idempotency-Key", newKey());
  data.set("csrfmiddlewaretoken", csrfToken());
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => show("Uploading", loaded / total);
  request.upload.onload = () => followServer(request);
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.response?.next) return resolve(request.response.next);
      const status = request.status ? `status ${request.status}` : "no connection";
      reject(new Error(request.response?.error ?? `The server did not finish the pull (${status}).`));
    };
    request.send(data);
  });
}

function setBusy(busy) {
  panel.hidden = !busy;
  for (const button of document.querySelectorAll("[data-pull] button")) button.disabled = busy;
}

for (const form of document.querySelectorAll("form[data-pull]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    failure.hidden = true;
    setBusy(true);
    try {
      const data = new FormData(form);
      const folder = form.querySelector("[webkitdirectory]");
      if (folder?.files.length) addFolder(data, folder);
      const bytes = [...data.values()].reduce((sum, value) => sum + (value.size ?? 0), 0);
      if (bytes > form.dataset.maxBytes) throw new Error(`Upload at most ${form.dataset.maxBytes / 2 ** 20} MB at once.`);
      location.assign(await send(data));
    } catch (error) {
      failure.textContent = error.message;
      failure.hidden = false;
      setBusy(false);
      event.submitter?.focus();
    }
  });
}
