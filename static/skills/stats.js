// Keeps a list of stat paths and its boxes in step.

const boxesOf = (group) => [...group.querySelectorAll("[type=checkbox]")];

// Before the form hears of it, so that the verdict sees the new list.
document.addEventListener(
  "input",
  ({ target }) => {
    const group = target.closest(".stat-boxes");
    if (!group) return;
    const ticked = boxesOf(group).filter(({ checked }) => checked);
    group.querySelector("[type=hidden]").value = ticked.map(({ value }) => value).join();
  },
  { capture: true },
);

document.addEventListener("repaired", ({ target }) => {
  const group = target.closest(".stat-boxes");
  if (!group) return;
  const paths = target.value.split(",");
  for (const box of boxesOf(group)) box.checked = paths.includes(box.value);
});

for (const type of ["DOMContentLoaded", "formset:added"]) {
  document.addEventListener(type, () => {
    for (const group of document.querySelectorAll(".stat-boxes")) {
      group.ariaLabel = group.closest(".field").querySelector("label").textContent;
    }
  });
}
