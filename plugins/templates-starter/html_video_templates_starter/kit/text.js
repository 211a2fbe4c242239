import { d3 } from "./d3.js";
import { add } from "./dom.js";

/**
 * @typedef {object} Fit
 * @property {number} width
 * @property {number} height
 * @property {number} max The preferred font size, in pixels.
 * @property {number} [min] The smallest font size that is still readable.
 */

/**
 * Wraps and shrinks an element's text until it fits. Text that is too long even at `min` breaks
 * inside words and, as a last resort, ends in an ellipsis.
 * @param {HTMLElement} element
 * @param {Fit} fit
 * @returns {number} The font size chosen.
 */
export function fitText(element, { width, height, max, min = 18 }) {
  const { style } = element;
  style.width = `${width}px`;
  for (let size = max; size > min; size = Math.floor(size * 0.96)) {
    style.fontSize = `${size}px`;
    if (element.scrollWidth <= Math.ceil(width) && element.offsetHeight <= height) return size;
  }
  const size = Math.min(min, max);
  style.fontSize = `${size}px`;
  style.overflowWrap = "anywhere";
  if (element.offsetHeight > height) {
    const lineHeight = Number.parseFloat(getComputedStyle(element).lineHeight);
    style.webkitLineClamp = String(Math.max(1, Math.floor(height / lineHeight)));
    element.classList.add("truncated");
  }
  return size;
}

/**
 * Fits labels of equal standing at one shared font size.
 * @param {HTMLElement[]} elements
 * @param {Fit} fit
 */
export function fitTogether(elements, fit) {
  const size = elements.reduce((max, element) => fitText(element, { ...fit, max }), fit.max);
  for (const element of elements) element.style.fontSize = `${size}px`;
  return size;
}

/**
 * The width in pixels of the widest of these texts, each set on one line.
 * @param {string[]} texts
 * @param {string} className
 * @param {number} size
 */
export function widestText(texts, className, size) {
  const probes = Array.from(new Set(texts), (text) => {
    const probe = add(document.body, className, text);
    probe.style.cssText = `position: absolute; width: max-content; font-size: ${size}px`;
    return probe;
  });
  // offsetWidth is rounded, possibly down.
  const width = d3.max(probes, (probe) => probe.offsetWidth + 1) ?? 0;
  for (const probe of probes) probe.remove();
  return width;
}
