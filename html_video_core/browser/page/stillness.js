// Tells when a frame cannot differ from the last, so that its screenshot can be saved.
// A picture follows from the markup, the style sheets, the animations and a little state of the
// window. A page with anything else that draws is never called still.

import { liveRoots } from "./dom.js";
import { replaceMethod } from "./natives.js";

const KEEPS_OWN_LOOK = [
  "canvas, iframe, frame, object, embed, video, marquee, slot, dialog, [popover]",
  "input, select, textarea, animate, animateMotion, animateTransform, set",
].join(", ");
// Beyond this, describing a page costs much of what it saves.
const MOST_DESCRIBED = 4000;

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let identityCount = 0;
let registeredProperties = 0;

/** @param {object | null} thing */
function identityOf(thing) {
  if (thing && !identities.has(thing)) identities.set(thing, ++identityCount);
  return thing && identities.get(thing);
}

/** Throws for a sheet from another origin. @param {CSSStyleSheet} sheet @returns {unknown} */
function describeSheet(sheet) {
  const rules = [...sheet.cssRules].map((rule) => [
    rule.cssText,
    rule instanceof CSSImportRule && rule.styleSheet && describeSheet(rule.styleSheet),
  ]);
  return [sheet.disabled, sheet.media.mediaText, rules];
}

/** @param {Animation} animation */
function describeAnimation({ effect }) {
  if (!(effect instanceof KeyframeEffect)) return null;
  const { progress, currentIteration, easing } = effect.getComputedTiming();
  const subject = [identityOf(effect.target), effect.pseudoElement];
  return [subject, progress, currentIteration, easing, effect.composite, effect.getKeyframes()];
}

/** @param {Element} element */
function describeElement(element) {
  const image = element instanceof HTMLImageElement && [element.currentSrc, element.complete];
  const drawing = element instanceof SVGSVGElement && element.currentScale;
  return [element.scrollLeft, element.scrollTop, image, drawing];
}

/** @returns {string | null} The same for two frames that look the same. Null if it cannot tell. */
export function describeLook() {
  const elements = [...document.querySelectorAll("*")];
  const isCustom = (/** @type {Element} */ each) =>
    each.localName.includes("-") || each.hasAttribute("is");
  const isBeyondTelling =
    liveRoots().length > 1 ||
    elements.length > MOST_DESCRIBED ||
    elements.some(isCustom) ||
    document.querySelector(KEEPS_OWN_LOOK) ||
    document.activeViewTransition ||
    CSS.highlights.size ||
    getSelection()?.rangeCount;
  if (isBeyondTelling) return null;
  try {
    const look = JSON.stringify([
      document.documentElement.outerHTML,
      [...document.styleSheets, ...document.adoptedStyleSheets].map(describeSheet),
      document.getAnimations().map(describeAnimation),
      elements.map(describeElement),
      [...document.fonts].map((face) => [identityOf(face), face.family, face.status]),
      [identityOf(document.activeElement), location.hash, registeredProperties],
    ]);
    return look.includes("paint(") ? null : look; // A paint worklet.
  } catch {
    return null;
  }
}

export function watchStillness() {
  replaceMethod(CSS, "registerProperty", (original, self, args) => {
    registeredProperties++;
    return original.apply(self, args);
  });
}
