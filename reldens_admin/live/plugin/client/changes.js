// The differences between two config trees. The server and the browser both apply them in place,
// since Reldens holds on to branches, and plugins add their own.

/** @typedef {{path: string[], value?: unknown}} Change With no value, the path is gone. */

/** @param {any} value */
const isBranch = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {any} before
 * @param {any} after
 * @param {string[]} path
 * @returns {Change[]}
 */
function changesBetween(before, after, path = []) {
  if (isBranch(before) && (isBranch(after) || after === undefined)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after ?? {})]);
    keys.delete("__proto__");
    return [...keys].flatMap((key) => changesBetween(before[key], after?.[key], [...path, key]));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, value: after }];
}

/**
 * @param {any} tree
 * @param {Change} change
 * @param {(branch: any, key: string, value: unknown) => void} set Deletes, given undefined.
 */
function applyChange(tree, { path: [key, ...rest], value }, set) {
  if (!rest.length && !(isBranch(value) && isBranch(tree[key]))) {
    set(tree, key, structuredClone(value));
  } else if (!rest.length) {
    for (const [name, inner] of Object.entries(/** @type {object} */ (value))) {
      if (name !== "__proto__") applyChange(tree[key], { path: [name], value: inner }, set);
    }
  } else if (Object.hasOwn(tree, key) && isBranch(tree[key])) {
    applyChange(tree[key], { path: rest, value }, set);
  } else if (value !== undefined) {
    set(tree, key, {});
    applyChange(tree[key], { path: rest, value }, set);
  }
}

module.exports = { applyChange, changesBetween };
