// The browser begins and ends a view transition when it paints. Here it is when the clock says.

import { replaceMethod, report } from "./natives.js";
import { participants } from "./timeline.js";
import { track } from "./work.js";

/** @param {Animation} animation */
export function isOfViewTransition({ effect }) {
  return Boolean(/** @type {KeyframeEffect} */ (effect)?.pseudoElement?.startsWith("::view-"));
}

export function controlViewTransitions() {
  /** @type {Map<Document | Element, ViewTransition>} */
  const playing = new Map();

  for (const owner of [Document.prototype, Element.prototype]) {
    replaceMethod(owner, "startViewTransition", (original, self, args) => {
      const transition = original.apply(self, args);
      report({ kind: "view-transition" });
      track(transition.ready, "a view transition").then(
        () => playing.set(self, transition),
        () => {}, // It was skipped.
      );
      return transition;
    });
  }

  async function awaitEnds() {
    for (const [root, transition] of playing) {
      const own = root.getAnimations({ subtree: true }).filter(isOfViewTransition);
      if (own.some(({ playState }) => playState !== "finished")) continue;
      playing.delete(root);
      await track(transition.finished, "the end of a view transition").catch(() => {});
    }
  }
  participants.push({ move: awaitEnds, afterCallbacks: awaitEnds });
}
