// Comparing JSON values.

/** @typedef {Record<string, any>} Values */

/** @param {unknown} value @returns {value is Values} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The order of keys does not count. @param {any} first @param {any} second @returns {boolean} */
export function isSame(first, second) {
  if (isObject(first) && isObject(second)) return changedKeys(first, second).length === 0;
  if (!(Array.isArray(first) && Array.isArray(second))) return first === second;
  return first.length === second.length && first.every((item, at) => isSame(item, second[at]));
}

/** @param {Values} before @param {Values} after */
export const changedKeys = (before, after) =>
  Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));

/** What `storyboard set` takes: objects merge, and null removes. @param {Values} before @param {Values} after @returns {Values} */
export function mergePatch(before, after) {
  return Object.fromEntries(
    changedKeys(before, after).map((key) => [
      key,
      isObject(before[key]) && isObject(after[key])
        ? mergePatch(before[key], after[key])
        : (after[key] ?? null),
    ]),
  );
}
