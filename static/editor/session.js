// The editor's selection, and its talk with the server, which decides everything.

import { ask, newKey } from "../panel/ask.js";
import { History } from "./history.js";
import { setUpPreset } from "./preset.js";

const TOAST_MS = 4000;

export class Session {
  #queue = Promise.resolve();
  #waiting = 0;
  #panelNumber = 0;
  #toastTimer;
  #unanswered = {};

  constructor(root, overlay) {
    this.root = root;
    this.overlay = overlay;
    this.viewer = overlay.viewer;
    this.inspector = root.querySelector("#inspector");
    this.history = new History(`since ${root.dataset.user} ${location.pathname}`, root.dataset.lastAction);
    this.#inTurn(() => this.history.refresh());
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

  get hasTypedWork() {
    return Boolean(this.inspector.querySelector("form[data-edited]"));
  }

  select(id) {
    if (this.hasTypedWork && !confirm("Throw away what you have typed?")) return;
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

  async #send(path, values, key) {
    const { selected } = this.overlay;
    const answer = await ask(path, { body: new URLSearchParams(values), key, keepalive: true });
    if (!answer.isLost && this.#unanswered.key === key) this.#unanswered = {};
    if (answer.error) return this.say(answer.error, "error");
    if (answer.form) {
      this.#fill(answer.form);
      return this.inspector.querySelector("form").toggleAttribute("data-edited", true);
    }
    if (values instanceof FormData) this.inspector.querySelector("form")?.removeAttribute("data-edited");
    this.overlay.drawing = answer.drawing;
    this.root.querySelector("#meters").innerHTML = answer.meters;
    this.say([answer.message, ...answer.warnings].join(" "), answer.warnings.length ? "warning" : "");
    // Someone who has gone on to select another thing, or is filling in a form, keeps it.
    const keeps = selected !== this.overlay.selected || this.hasTypedWork;
    await Promise.all([this.history.refresh(), keeps ? this.viewer.redraw() : this.select(answer.select ?? selected)]);
  }

  /** The same edit, asked for again before its answer has come, is the same wish. */
  edit(path, values = {}) {
    const wish = `${path}?${new URLSearchParams(values)}`;
    if (this.#unanswered.wish !== wish) this.#unanswered = { wish, key: newKey() };
    const { key } = this.#unanswered;
    return this.#inTurn(() => this.#send(path, values, key));
  }

  /** `direction` is "undo" or "redo". */
  step(direction) {
    return this.#inTurn(async () => {
      const action = this.history.next(direction);
      if (action) await this.#send("undo/", { action }, newKey());
    });
  }
}
