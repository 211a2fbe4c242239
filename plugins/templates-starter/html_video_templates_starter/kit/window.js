import { add, place } from "./dom.js";

export const TITLE_BAR_HEIGHT = 64;

/**
 * A desktop window, styled by window.css.
 * @param {HTMLElement} parent
 * @param {Partial<import("./layout.js").Box>} box
 * @param {string} [label] A file name or an address, for the title bar.
 */
export function addWindow(parent, box, label) {
  const element = place(add(parent, "window"), box);
  const bar = add(element, "window-bar");
  bar.style.height = `${TITLE_BAR_HEIGHT}px`;
  add(bar, "window-buttons");
  if (label) add(bar, "window-label", label);
  return { element, bar, content: add(element, "window-content") };
}
