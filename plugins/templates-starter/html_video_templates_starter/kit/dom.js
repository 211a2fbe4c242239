/** @import { Box } from "./layout.js" */

/**
 * Appends a div. Its text is never parsed as HTML, and sets its own writing direction.
 * @param {Element} parent
 * @param {string} className
 * @param {string} [text]
 */
export function add(parent, className, text) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = className;
  if (text !== undefined) {
    element.textContent = text;
    element.dir = element.classList.contains("figure") ? "ltr" : "auto";
  }
  return element;
}

/**
 * @param {Element} parent
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} [attributes]
 */
export function addSvg(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  setAttributes(element, attributes);
  return element;
}

/**
 * Positions an element absolutely, in pixels.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Partial<Box>} box
 */
export function place(element, box) {
  element.classList.add("placed");
  for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
  return element;
}

// The setters skip values that are already there, so that a still frame costs no repaint.

/** @type {WeakMap<Element, Record<string, string | number>>} */
const writtenStyles = new WeakMap();

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, string | number>} styles Keyed by CSS property name.
 */
export function setStyle(element, styles) {
  const written = writtenStyles.get(element) ?? {};
  for (const [name, value] of Object.entries(styles)) {
    if (written[name] !== value) element.style.setProperty(name, String(value));
  }
  writtenStyles.set(element, Object.assign(written, styles));
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
