// The ids of the actions that this tab can undo and redo. They outlive a visit to a form.

const KEPT = 100;

export class History {
  #key;
  #stacks;

  constructor(key) {
    this.#key = key;
    this.#stacks = JSON.parse(sessionStorage.getItem(key)) ?? { undo: [], redo: [] };
    this.#save();
  }

  record(action) {
    this.#stacks = { undo: [...this.#stacks.undo, action].slice(-KEPT), redo: [] };
    this.#save();
  }

  /** `reverse(id)` resolves to the id of the reversing action. Redoing is undoing that one. */
  async step(direction, reverse) {
    const action = this.#stacks[direction].pop();
    const reversal = action && (await reverse(action));
    if (reversal) this.#stacks[direction === "undo" ? "redo" : "undo"].push(reversal);
    this.#save();
  }

  #save() {
    sessionStorage.setItem(this.#key, JSON.stringify(this.#stacks));
    for (const button of document.querySelectorAll("#undo, #redo")) button.disabled = !this.#stacks[button.id].length;
  }
}
