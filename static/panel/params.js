// The editor for a JSON column. The server merges the form into the text; this only draws.

import { ask } from "./ask.js";
import { reportMistyped } from "./numbers.js";

const editors = new Set();

class Editor {
  constructor(root) {
    this.root = root;
    this.pane = root.querySelector(".params-form");
    this.data = root.querySelector(":scope > input");
    this.text = root.querySelector(":scope > textarea");
    this.tabs = root.querySelectorAll(".switcher button");
    for (const tab of this.tabs) {
      tab.addEventListener("click", () => {
        if (!reportMistyped(this.pane)) this.redraw(tab.value).then(() => tab.focus());
      });
    }
    root.addEventListener("repaired", () => {
      this.data.disabled = true;
      this.redraw();
    });
    // The form's own buttons add and remove entries without an input event.
    this.pane.addEventListener("click", ({ target }) => {
      if (target.closest("button")) root.dispatchEvent(new Event("input", { bubbles: true }));
    });
    new MutationObserver(() => this.linkLabels()).observe(this.pane, { childList: true, subtree: true });
    this.draw(JSON.parse(root.dataset.state), "form");
  }

  /** django-jsonform leaves its labels unattached, which a screen reader cannot follow. */
  linkLabels() {
    for (const label of this.pane.querySelectorAll("label")) {
      const input = label.parentElement.querySelector("input, select, textarea");
      input.id = `${this.pane.id}-${input.name}`;
      label.htmlFor = input.id;
    }
  }

  draw({ error, schema, data, others = [] }, wanted) {
    this.tab = error ? "raw" : wanted;
    const showsForm = this.tab === "form";
    ReactDOM.unmountComponentAtNode(this.pane);
    this.data.disabled = !showsForm;
    this.text.hidden = showsForm;
    for (const tab of this.tabs) tab.ariaPressed = tab.value === this.tab;
    const hiddenKeys = showsForm && others.length ? `In the JSON tab: ${others.join(", ")}` : "";
    this.root.querySelector(".params-note").textContent = error ?? hiddenKeys;
    if (showsForm) {
      const ids = { containerId: this.pane.id, dataInputId: this.data.id };
      reactJsonForm.createForm({ ...ids, schema, data }).render();
    }
  }

  async redraw(tab = this.tab) {
    const body = new URLSearchParams(new FormData(this.text.form));
    // Typing that went in now would be lost when the answer is drawn.
    this.root.inert = true;
    const state = await ask(this.root.dataset.url, { body });
    this.root.inert = false;
    if (state.text === undefined) {
      this.root.querySelector(".params-note").textContent = state.error;
      return;
    }
    this.text.value = state.text;
    this.draw(state, tab);
  }
}

function start(parent) {
  for (const root of parent.querySelectorAll(".params")) editors.add(new Editor(root));
}

start(document);
document.addEventListener("formset:added", ({ target }) => start(target));
document.addEventListener("change", ({ target }) => {
  // An object's fields follow its class, or its children's.
  if (!["class_type", "rjf§childObjectType"].includes(target.name)) return;
  for (const editor of editors) {
    if (editor.tab === "form" && !editor.root.closest(".inline")) editor.redraw();
  }
});
