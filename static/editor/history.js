// The Undo and Redo buttons. The server knows what they reverse, forms and repairs included.

import { ask } from "../panel/ask.js";

export class History {
  #since;
  #next = {};

  /** They reach back to when this tab first showed the room. */
  constructor(key, lastAction) {
    this.#since = Math.min(Number(sessionStorage.getItem(key) ?? lastAction), lastAction);
    sessionStorage.setItem(key, this.#since);
  }

  async refresh() {
    const answer = await ask(`steps/${this.#since}/`);
    if (answer.error) return;
    this.#next = answer;
    for (const button of document.querySelectorAll("#undo, #redo")) {
      button.dataset.hint ??= button.title;
      button.disabled = !answer[button.id];
      button.title = [button.dataset.hint, answer[button.id]?.label.replace(/^(Undo|Redo): /, "")].filter(Boolean).join(": ");
    }
  }

  /** The id of the action to reverse. Redoing is undoing an undo. */
  next(direction) {
    return this.#next[direction]?.id;
  }
}
