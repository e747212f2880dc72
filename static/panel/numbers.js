// A browser submits a mistyped number as a blank, which would clear the stored one.

/** Points at the first mistyped number inside `parent`. False if there is none. */
export function reportMistyped(parent) {
  const input = [...parent.querySelectorAll("input")].find(({ validity }) => validity.badInput);
  input?.reportValidity();
  return Boolean(input);
}
