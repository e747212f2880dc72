// A class's grid of levels. This notes what is typed; the server works out and draws the rest.

import { ask } from "../panel/ask.js";

const PAUSE_MS = 250;
const root = document.getElementById("levels");
const field = root.querySelector("[name=edits]");
const grid = root.querySelector(".level-grid");
const complaint = root.querySelector("[data-error]");
const levelsSet = field.form.elements.levels_set;
const picker = root.querySelector("template").content.firstElementChild;
let timer;
let request;
let lastTool = Promise.resolve();

const levelOf = (element) => element.closest("tr").dataset.level;
const rowAt = (level) => grid.querySelector(`[data-level="${level}"]`);
const cellIn = (row, column) => row?.querySelector(`[data-column="${CSS.escape(column)}"]`);

function store(text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function edit(change) {
  const edits = { cells: {}, stats: [], ...JSON.parse(field.value || "{}") };
  change(edits);
  store(JSON.stringify(edits));
}

function note(input, text = input.value) {
  const { column, seen = input.defaultValue } = input.dataset;
  edit(({ cells }) => {
    // Typing into a level that was removed brings it back.
    const { kept, ...typed } = cells[levelOf(input)] ?? {};
    if (kept?.[1]) typed.kept = kept;
    cells[levelOf(input)] = { ...typed, [column]: [typed[column]?.[0] ?? seen, text] };
  });
}

/** Replaces only what differs, and never the element that has the focus. */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.contains(document.activeElement)) return old.replaceWith(fresh);
  old.className = fresh.className;
  old.ariaInvalid = fresh.ariaInvalid;
  const [mine, theirs] = [[...old.children], [...fresh.children]];
  if (mine.length === theirs.length) for (const [place, child] of mine.entries()) patch(child, theirs[place]);
}

async function redraw(tool) {
  clearTimeout(timer);
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const place = { player_class: root.dataset.class, levels_set: levelsSet?.value ?? "" };
  const body = new URLSearchParams({ edits: field.value, ...place, ...tool });
  // A tool's answer replaces the edits, so typing that went in now would be lost.
  grid.inert = Boolean(tool);
  const answer = await ask(root.dataset.url, { body, signal });
  if (signal.aborted) return;
  grid.inert = false;
  Object.assign(complaint, { textContent: answer.error ?? "", hidden: !answer.error });
  if (answer.error) return;
  const fresh = Object.assign(document.createElement("div"), { innerHTML: answer.grid }).firstElementChild;
  if (tool) {
    grid.replaceChildren(fresh);
    store(answer.edits);
  } else {
    patch(grid.firstElementChild, fresh);
  }
  document.getElementById("charts").innerHTML = answer.charts;
}

/** A tool's answer replaces the edits, so each tool starts only once the last has ended. */
function use(tool, prepare = () => {}) {
  lastTool = lastTool.then(prepare).then(() => redraw(tool));
  return lastTool;
}

function fill() {
  const inputs = Array.from(root.querySelectorAll("[data-fill]"), (input) => [input.dataset.fill, input.value]);
  use(Object.fromEntries(inputs));
}

async function setSkills(cell, change) {
  const input = cellIn(cell, "skills");
  const level = levelOf(input);
  note(input, change(input.value.split(",").filter(Boolean)).join());
  await use({});
  rowAt(level)?.querySelector("[data-unlock]").focus();
}

async function removeLevel(level) {
  await use({ remove: level });
  (cellIn(rowAt(level), "experience") ?? root.querySelector("[data-add-level]")).focus();
}

async function addLevel() {
  await use({ add: 1 });
  cellIn(grid.querySelector("tbody").lastElementChild, "experience")?.focus();
}

root.addEventListener("input", (event) => {
  const { target } = event;
  if (target === field) return;
  event.stopPropagation();
  if (target.matches("[data-column]")) {
    note(target);
    request?.abort();
    clearTimeout(timer);
    timer = setTimeout(redraw, PAUSE_MS);
  } else if (target.matches("[data-fills-gaps]")) {
    use({}, () => edit((edits) => Object.assign(edits, { fills_gaps: target.checked })));
  }
});

root.addEventListener("change", ({ target }) => {
  const { value } = target;
  if (target.matches(".unlocks select") && value) {
    setSkills(target.closest("td"), (ids) => [...ids, value]);
  } else if (target.matches("[data-add-stat]") && value) {
    target.selectedOptions[0].remove();
    use({}, () => edit(({ stats }) => stats.push(value)));
  }
});

root.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-level]")) addLevel();
  else if (target.matches("[data-run-fill]")) fill();
  else if (target.matches("[data-remove]")) removeLevel(levelOf(target));
  else if (target.matches("[data-skill]")) setSkills(target.closest("td"), (ids) => ids.filter((id) => id !== target.dataset.skill));
  else if (target.matches("[data-unlock]")) {
    grid.querySelector("select")?.remove();
    target.after(picker.cloneNode(true));
    target.nextElementSibling.focus();
  }
});

// As in a spreadsheet, Enter and the arrows move along a column.
root.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const towards = { Enter: "nextElementSibling", ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[key];
  if (key === "Enter" && target.matches("[data-fill]")) fill();
  else if (towards && target.matches("[data-column]")) cellIn(target.closest("tr")[towards], target.dataset.column)?.select();
  else return;
  event.preventDefault();
});

// What was typed was about the other set's levels.
levelsSet?.addEventListener("change", () => {
  use({}, () => {
    field.value = "";
  });
});
