import { add, fitText, progress, READABLE_SIZE, reveal } from "/@starter/kit.js";

/** @typedef {{handle: string | number, platform?: string}} Handle */

/**
 * A wrapping row of accounts, each under the name of its platform.
 * @param {HTMLElement} parent
 * @param {Handle[]} handles
 * @param {import("/@starter/text.js").Fit} fit
 */
export function addHandles(parent, handles, fit) {
  const row = add(parent, "handles");
  const entries = handles.map(({ handle, platform }) => {
    const entry = add(row, "account");
    if (platform) add(entry, "platform", platform);
    add(entry, "handle", String(handle));
    return entry;
  });
  fitText(row, { ...fit, min: READABLE_SIZE });
  if (row.matches(".truncated"))
    throw new Error("handles: are too long to fit. Use fewer or shorter ones.");
  /** @param {number} seconds */
  return (seconds) => {
    for (const [index, entry] of entries.entries())
      reveal(entry, progress(seconds, index * 0.09, 0.6), -28);
  };
}
