// The editor's selection, and its talk with the server, which decides everything.

import { ask } from "../panel/ask.js";
import { History } from "./history.js";
import { setUpPreset } from "./preset.js";

const TOAST_MS = 4000;

export class Session {
  #queue = Promise.resolve();
  #waiting = 0;
  #panelNumber = 0;
  #toastTimer;

  constructor(root, overlay) {
    this.root = root;
    this.overlay = overlay;
    this.viewer = overlay.viewer;
    this.inspector = root.querySelector("#inspector");
    this.history = new History(`${root.dataset.user} ${location.pathname}`);
  }

  /** Errors and long messages stay until the next one, or a click. */
  say(text, tone = "") {
    Object.assign(this.root.querySelector("#toast"), { textContent: text, className: tone });
    clearTimeout(this.#toastTimer);
    if (text && !tone) this.#toastTimer = setTimeout(() => this.say(""), Math.max(TOAST_MS, 70 * text.length));
  }

  #fill(html) {
    const hadFocus = this.inspector.contains(document.activeElement);
    this.inspector.innerHTML = html;
    this.inspector.scrollTop = 0;
    const preview = (sprite) => {
      this.overlay.ghost = sprite;
      this.viewer.redraw();
    };
    preview(null);
    const form = this.inspector.querySelector("form.preset");
    if (form) setUpPreset(form, preview);
    else if (hadFocus) this.viewer.canvas.focus();
  }

  async showPanel(path) {
    const number = ++this.#panelNumber;
    const { html, error } = await ask(path);
    if (number !== this.#panelNumber) return;
    if (error) this.say(error, "error");
    else this.#fill(html);
  }

  /** Selects a thing or a tile by its id, or nothing if there is none such. The panel stays. */
  mark(id) {
    const { overlay } = this;
    overlay.selected = id;
    if (!overlay.find(id) && !overlay.selectedCell) overlay.selected = "";
    history.replaceState(null, "", overlay.selected ? `#${id}` : location.pathname);
    this.viewer.redraw();
  }

  select(id) {
    this.mark(id);
    return this.showPanel(`${this.overlay.selected || "outline"}/`);
  }

  /** One at a time, so that edits reach the server in the order in which they were made. */
  #inTurn(work) {
    this.root.ariaBusy = ++this.#waiting > 0;
    this.#queue = this.#queue.then(work).finally(() => {
      this.root.ariaBusy = --this.#waiting > 0;
    });
    return this.#queue;
  }

  async #send(path, values) {
    const { selected } = this.overlay;
    const headers = { "X-CSRFToken": this.root.querySelector("[name=csrfmiddlewaretoken]").value };
    const answer = await ask(path, { body: new URLSearchParams(values), headers, keepalive: true });
    if (answer.error) this.say(answer.error, "error");
    else if (answer.form) this.#fill(answer.form);
    else {
      this.overlay.drawing = answer.drawing;
      this.root.querySelector("#meters").innerHTML = answer.meters;
      this.say(answer.message);
      // Someone who has gone on to select another thing keeps it.
      if (selected === this.overlay.selected) await this.select(answer.select ?? selected);
    }
    return answer.action;
  }

  edit(path, values = {}) {
    return this.#inTurn(async () => {
      const action = await this.#send(path, values);
      if (action) this.history.record(action);
    });
  }

  /** `direction` is "undo" or "redo". */
  step(direction) {
    return this.#inTurn(() => this.history.step(direction, (action) => this.#send("undo/", { action })));
  }
}
