// How the browser caches an element's pixels decides how it looks when it moves.

import { liveRoots, onStyleAttribute } from "./dom.js";
import { realFrame } from "./natives.js";
import { participants } from "./timeline.js";

// Faster than this, in pixels a frame, a step to the next whole pixel cannot be seen.
const SLOW = 0.75;
// Each gets a layer of its own.
const MOST_GLIDING = 48;

export const layerHistory = { matters: false };

/**
 * The browser sets text on whole rows of pixels, so text that drifts up or down would step. A tilt
 * too small to see makes it draw the element once and slide that picture instead.
 */
function glideSlowText() {
  const { animate } = Element.prototype;
  /** @type {Set<Element>} */
  const restyled = new Set();
  /** @type {WeakMap<Element, { y: number, step: number }>} */
  const motions = new WeakMap();
  /** @type {Set<Element>} */
  const gliding = new Set();
  onStyleAttribute((element) => restyled.add(element));

  /** @param {Element} element */
  function isDrifting(element) {
    const { transform, translate } = getComputedStyle(element);
    if (transform === "none" && translate === "none") return false;
    const y = new DOMMatrix(transform).f + Number.parseFloat(translate.split(" ")[1] ?? "0");
    const last = motions.get(element);
    const step = Math.abs(y - (last?.y ?? y));
    // The tail of an ease-out slows quickly, and is over before it could be seen to step.
    const isSteady = last && step > 0 && step < SLOW && step >= last.step * 0.9;
    motions.set(element, { y, step });
    return isSteady;
  }

  participants.push({
    present({ isFrame }) {
      if (!isFrame) return;
      for (const animation of liveRoots().flatMap((root) => root.getAnimations())) {
        const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
        if (target && !pseudoElement && animation.playState !== "finished") restyled.add(target);
      }
      for (const element of gliding) if (!element.isConnected) gliding.delete(element);
      const candidates = [...restyled].filter(
        (element) =>
          element instanceof HTMLElement && !gliding.has(element) && element.textContent?.trim(),
      );
      restyled.clear();
      if (candidates.length > 10 * MOST_GLIDING) return;
      for (const element of candidates.filter(isDrifting).slice(0, MOST_GLIDING - gliding.size)) {
        const tilt = { rotate: ["x 0.001deg", "x 0.001deg"] };
        animate.call(element, tilt, { fill: "both", composite: "add" });
        gliding.add(element);
      }
    },
  });
}

/** With `will-change` the browser keeps the pixels that it first drew, so replay must draw too. */
function replayLayerHistory() {
  /** @param {Element} element */
  const keepsPixels = (element) =>
    /transform|scale|translate|rotate/.test(getComputedStyle(element).willChange);
  participants.push({
    async present({ isFrame, isCaptured }) {
      if (!isFrame || isCaptured) return;
      layerHistory.matters ||= liveRoots().some((root) =>
        [...root.querySelectorAll("*")].some(keepsPixels),
      );
      if (layerHistory.matters) await realFrame();
    },
  });
}

export function controlLayers() {
  glideSlowText();
  replayLayerHistory();
}
