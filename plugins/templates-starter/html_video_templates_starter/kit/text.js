import { d3 } from "./d3.js";
import { add } from "./dom.js";

/**
 * @typedef {object} Fit
 * @property {number} width
 * @property {number} height
 * @property {number} max The preferred font size, in pixels.
 * @property {number} [min] The smallest font size that is still readable.
 * @property {boolean} [whole] Text that is too long at `min` grows past `height` and is not cut.
 */

/** The smallest text, in pixels, that can still be read on a phone. */
export const READABLE_SIZE = 22;

/**
 * Wraps and shrinks an element's text until it fits. Text that is too long even at `min` breaks
 * inside words and, as a last resort, ends in an ellipsis.
 * @param {HTMLElement} element
 * @param {Fit} fit
 * @returns {number} The font size chosen.
 */
export function fitText(element, { width, height, max, min = 18, whole = false }) {
  const { style } = element;
  style.width = `${width}px`;
  for (let size = max; size > min; size = Math.floor(size * 0.96)) {
    style.fontSize = `${size}px`;
    if (element.scrollWidth <= Math.ceil(width) && element.offsetHeight <= height) return size;
  }
  const size = Math.min(min, max);
  style.fontSize = `${size}px`;
  style.overflowWrap = "anywhere";
  if (!whole && element.offsetHeight > height) {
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
 * The font sizes to try, from `max` down to the smallest readable one.
 * @param {number} max
 */
export function sizesFrom(max) {
  return [...d3.range(Math.floor(max), READABLE_SIZE, -2), READABLE_SIZE];
}

/**
 * Sets each text out of the flow, measures it and takes it away again.
 * @param {string[]} texts
 * @param {string} className
 * @param {string} css
 * @param {(probe: HTMLElement) => number} measure
 */
function largestMeasure(texts, className, css, measure) {
  const probes = Array.from(new Set(texts), (text) => {
    const probe = add(document.body, className, text);
    probe.style.cssText = `position: absolute; ${css}`;
    return probe;
  });
  const largest = d3.max(probes, measure) ?? 0;
  for (const probe of probes) probe.remove();
  return largest;
}

/**
 * The height in pixels of the tallest of these texts when wrapped, or Infinity if a word is too wide.
 * @param {string[]} texts
 * @param {string} className
 * @param {number} size
 * @param {number} width
 */
export function tallestText(texts, className, size, width) {
  return largestMeasure(texts, className, `width: ${width}px; font-size: ${size}px`, (probe) =>
    probe.scrollWidth > Math.ceil(width) ? Infinity : probe.offsetHeight,
  );
}

/**
 * The width in pixels of the widest of these texts, each set on one line.
 * @param {string[]} texts
 * @param {string} className
 * @param {number} size
 */
export function widestText(texts, className, size) {
  const css = `width: max-content; font-size: ${size}px`;
  // offsetWidth is rounded, possibly down.
  return largestMeasure(texts, className, css, (probe) => probe.offsetWidth + 1);
}
