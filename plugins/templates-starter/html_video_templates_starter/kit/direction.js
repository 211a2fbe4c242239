import { directionOf } from "./typeset.js";

/**
 * Lays an element's content out from the right if most of these texts read that way.
 * @param {HTMLElement} element
 * @param {string[]} texts
 * @returns {boolean} Whether they do.
 */
export function followDirection(element, texts) {
  const fromRight = texts.filter((text) => directionOf(text) === "rtl").length > texts.length / 2;
  element.dir = fromRight ? "rtl" : "ltr";
  element.style.textAlign = fromRight ? "right" : "left";
  return fromRight;
}
