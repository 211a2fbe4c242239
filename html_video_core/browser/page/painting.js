// What the browser does only when it paints, or paints late, is brought into step with the clock.

import { isListeningFor, liveRoots } from "./dom.js";
import { realFrame, replaceConstructor, replaceMethod, scope } from "./natives.js";
import { participants } from "./timeline.js";
import { settle, track } from "./work.js";

/** Observers run when the browser paints, so a replayed frame must be painted as well. */
function orderObservers() {
  let isObserving = false;
  let isNewlyObserving = false;
  /** @type {Map<IntersectionObserver, { callback: Function, entries: IntersectionObserverEntry[] }>} */
  const intersections = new Map();

  for (const owner of [IntersectionObserver.prototype, ResizeObserver.prototype]) {
    replaceMethod(owner, "observe", (original, self, args) => {
      isObserving = isNewlyObserving = true;
      return original.apply(self, args);
    });
  }
  // Left alone, these callbacks would change the page while its picture is being taken.
  replaceConstructor("IntersectionObserver", (construct, [callback, options]) => {
    /** @type {IntersectionObserverEntry[]} */
    const entries = [];
    const observer = construct(
      (/** @type {typeof entries} */ seen) => entries.push(...seen),
      options,
    );
    intersections.set(observer, { callback, entries });
    return observer;
  });

  async function deliverIntersections() {
    for (const [observer, { callback, entries }] of intersections) {
      const seen = [...entries.splice(0), ...observer.takeRecords()];
      if (!seen.length) continue;
      callback.call(observer, seen, observer);
      await settle();
    }
  }

  participants.push({
    async beforeCallbacks({ isFrame }) {
      if (!isFrame) return;
      if (isNewlyObserving) await realFrame();
      isNewlyObserving = false;
      await deliverIntersections();
    },
    present: ({ isCaptured }) =>
      !isCaptured &&
      (isObserving || [scope, document].some((each) => isListeningFor(each, /^scroll$/))) &&
      realFrame(),
  });
}

/** A canvas that draws outside the page's own frame reaches the screen a frame or two later. */
export function awaitDetachedCanvases() {
  let isDetached = false;
  for (const owner of [scope.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype]) {
    replaceMethod(owner, "getContext", (original, self, [kind, options]) => {
      isDetached ||= !scope.document && self instanceof OffscreenCanvas;
      return original.call(
        self,
        kind,
        options?.desynchronized ? { ...options, desynchronized: false } : options,
      );
    });
  }
  replaceMethod(
    scope.HTMLCanvasElement?.prototype,
    "transferControlToOffscreen",
    (original, self) => {
      isDetached = true;
      return original.call(self);
    },
  );
  participants.push({
    async present({ isCaptured }) {
      if (!isDetached || !isCaptured) return;
      await realFrame();
      await realFrame();
    },
  });
}

/** Layout is what makes the browser ask for the fonts and backgrounds that a frame needs. */
function awaitFonts() {
  participants.push({
    async present() {
      document.documentElement?.getBoundingClientRect();
      while (document.fonts.status === "loading") {
        const loading = [...document.fonts].filter((face) => face.status === "loading");
        if (!loading.length) break;
        const names = loading.map((face) => face.family).join(", ");
        await track(Promise.allSettled(loading.map((face) => face.loaded)), `the font ${names}`);
        await settle();
        document.documentElement?.getBoundingClientRect();
      }
    },
  });
}

/** A caret blinks by the wall's clock. */
function hideCarets() {
  participants.push({
    present() {
      /** @type {any} */
      let focused = document.activeElement;
      for (const root of liveRoots()) focused = root.activeElement ?? focused;
      if (focused?.matches(":read-write")) {
        focused.style.setProperty("caret-color", "transparent", "important");
      }
    },
  });
}

export function controlPainting() {
  orderObservers();
  awaitFonts();
  hideCarets();
}
