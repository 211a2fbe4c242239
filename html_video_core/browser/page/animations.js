// CSS animations and transitions, Web Animations and SMIL. The renderer has stopped the browser's
// timeline, so each stays "running", as the page left it, and moves only when it is moved here.

import { isListeningFor, liveRoots, onElementAdded } from "./dom.js";
import { realFrame, replaceAccessor, replaceMethod, scope } from "./natives.js";
import { participants } from "./timeline.js";
import { clock } from "./timers.js";
import { isOfViewTransition } from "./view-transitions.js";

const STYLE_EVENT = /^(webkit)?(animation|transition)(start|run|iteration|end)$/i;
const STYLE_HANDLERS = ["animationstart", "animationiteration", "animationend"]
  .concat("transitionrun", "transitionstart", "transitionend")
  .map((type) => `on${type}`);
// The browser keeps times to the microsecond.
const TIME_GRAIN = 0.002;
const setRealRate =
  scope.Animation && Object.getOwnPropertyDescriptor(Animation.prototype, "playbackRate")?.set;

/** @type {Set<Animation>} Played by a script: getAnimations omits those that affect nothing. */
const scripted = new Set();
/** @type {WeakSet<Animation>} */
const awaited = new WeakSet();
/** @type {WeakMap<object, { exact: number, read: number }>} */
const positions = new WeakMap();

/** @type {Map<Animation, number>} Held at a rate of zero while the picture is taken, by own rate. */
const parked = new Map();

/**
 * While any animation runs the browser keeps beginning frames, and when one turns out empty it
 * idles for a sixtieth of a second. That would be most of the time that a frame takes.
 */
function park() {
  const rates = runningAnimations().map((each) => /** @type {const} */ ([each, each.playbackRate]));
  for (const [animation, rate] of rates.filter(([, rate]) => rate > 0)) {
    setRealRate?.call(animation, 0);
    parked.set(animation, rate);
  }
}

function unpark() {
  for (const [animation, rate] of parked) setRealRate?.call(animation, rate);
  parked.clear();
}

/** Listing them also starts those that changed styles call for. */
function runningAnimations() {
  unpark();
  const all = new Set([...liveRoots().flatMap((root) => root.getAnimations()), ...scripted]);
  const running = [...all].filter(
    (each) =>
      each.playState === "running" &&
      each.playbackRate &&
      each.timeline instanceof DocumentTimeline,
  );
  for (const animation of scripted)
    if (animation.playState !== "running") scripted.delete(animation);
  return running;
}

/**
 * Add to a time that the browser rounds, without adding up the rounding.
 * @param {object} key @param {() => number} read @param {(time: number) => void} write @param {number} step
 */
function advance(key, read, write, step) {
  const before = read();
  const known = positions.get(key);
  const exact = (known?.read === before ? known.exact : before) + step;
  write(exact);
  positions.set(key, { exact, read: read() });
}

/** @param {Animation} animation */
function timingOf(animation) {
  const { delay = 0, duration = 0, endTime = 0 } = animation.effect?.getComputedTiming() ?? {};
  return { delay, duration: Number(duration), end: Number(endTime) };
}

/** Whether the page would get an event from it. @param {Animation} animation */
function isHeard(animation) {
  if (isListeningFor(animation, /^finish$/) || animation.onfinish) return true;
  if (!(animation instanceof CSSAnimation || animation instanceof CSSTransition)) return false;
  if (isListeningFor(scope, STYLE_EVENT)) return true;
  /** @type {any} */
  let node = /** @type {KeyframeEffect} */ (animation.effect)?.target;
  for (; node; node = node.parentNode) {
    if (isListeningFor(node, STYLE_EVENT) || STYLE_HANDLERS.some((name) => node[name])) return true;
  }
  return false;
}

/** How long until it begins, repeats or ends. @param {Animation} animation */
function untilBoundary(animation) {
  const { delay, duration, end } = timingOf(animation);
  const time = Number(animation.currentTime);
  if (animation.playbackRate < 0) return time / -animation.playbackRate;
  const lap = duration ? Math.floor((time - delay + TIME_GRAIN) / duration) + 1 : 0;
  const next =
    time < delay - TIME_GRAIN ? delay : Math.min(end, duration ? delay + lap * duration : end);
  return (next - time) / animation.playbackRate;
}

function driveAnimations() {
  /** @type {Animation[]} */
  let running = [];
  /** @type {Map<Animation, number>} */
  let heardBoundaries = new Map();
  /** @type {WeakSet<Animation>} */
  const announced = new WeakSet();

  /** The browser sends events only when it renders. */
  async function announceStarts() {
    const fresh = runningAnimations().filter((each) => !announced.has(each));
    for (const animation of fresh) announced.add(animation);
    if (fresh.some(isHeard)) await realFrame();
  }

  participants.push({
    nextStop() {
      running = runningAnimations();
      heardBoundaries = new Map();
      let stop = Number.POSITIVE_INFINITY;
      for (const animation of running) {
        const heard = isHeard(animation);
        if (!heard && !awaited.has(animation) && !isOfViewTransition(animation)) continue;
        const boundary = clock.now + Math.max(untilBoundary(animation), TIME_GRAIN);
        if (heard) heardBoundaries.set(animation, boundary);
        stop = Math.min(stop, boundary);
      }
      return stop;
    },
    async move(elapsed) {
      for (const animation of running) {
        const { end } = timingOf(animation);
        const write = (/** @type {number} */ time) => {
          if (animation.playbackRate > 0)
            animation.currentTime = time > end - TIME_GRAIN ? end : time;
          else animation.currentTime = time < TIME_GRAIN ? 0 : time;
        };
        advance(
          animation,
          () => Number(animation.currentTime),
          write,
          elapsed * animation.playbackRate,
        );
      }
      if ([...heardBoundaries.values()].some((time) => time <= clock.now + TIME_GRAIN))
        await realFrame();
    },
    afterCallbacks: announceStarts,
    rest: park,
    lastEnd() {
      const ends = runningAnimations().map((animation) => {
        const left =
          (animation.playbackRate > 0 ? timingOf(animation).end : 0) -
          Number(animation.currentTime);
        return clock.now + left / animation.playbackRate;
      });
      return ends.filter(Number.isFinite).reduce((a, b) => Math.max(a, b), 0);
    },
    isAwaited: () =>
      runningAnimations().some(
        (each) => (awaited.has(each) || isHeard(each)) && Number.isFinite(timingOf(each).end),
      ),
  });
}

function replaceAnimationInterface() {
  replaceMethod(Element.prototype, "animate", (original, self, args) => {
    const animation = original.apply(self, args);
    scripted.add(animation);
    return animation;
  });

  const prototype = Animation.prototype;
  for (const name of ["play", "finish"]) {
    replaceMethod(prototype, name, (original, self) => {
      unpark();
      scripted.add(self);
      return original.call(self);
    });
  }
  replaceAccessor(prototype, "playbackRate", {
    get: (self, original) => parked.get(self) ?? original(),
    set(_self, rate, original) {
      unpark();
      original(rate);
    },
  });
  // The browser would apply these at its next real frame, whenever that is.
  replaceMethod(prototype, "updatePlaybackRate", (_original, self, [rate]) => {
    self.playbackRate = rate;
  });
  replaceMethod(prototype, "reverse", (_original, self) => {
    self.playbackRate *= -1;
    self.play();
  });
  replaceAccessor(prototype, "ready", { get: (self) => Promise.resolve(self) });
  replaceAccessor(prototype, "finished", {
    get(self, original) {
      awaited.add(self);
      return original();
    },
  });

  const stoppedTime = Object.getOwnPropertyDescriptor(
    AnimationTimeline.prototype,
    "currentTime",
  )?.get;
  /** @param {Animation} animation */
  const lag = ({ timeline }) =>
    timeline instanceof DocumentTimeline ? clock.now - stoppedTime?.call(timeline) : 0;
  replaceAccessor(AnimationTimeline.prototype, "currentTime", {
    get: (self, original) => (self instanceof DocumentTimeline ? clock.now : original()),
  });
  replaceAccessor(prototype, "startTime", {
    get: (self, original) =>
      self.playState === "running" && self.timeline instanceof DocumentTimeline
        ? clock.now - self.currentTime / (self.playbackRate || 1)
        : original(),
    set(self, time, original) {
      scripted.add(self);
      original(typeof time === "number" ? time - lag(self) : time);
    },
  });
}

function driveSmil() {
  /** @type {WeakMap<SVGSVGElement, number>} */
  const addedAt = new WeakMap();
  /** @type {Set<SVGSVGElement>} */
  const animated = new Set();
  const selector = "animate, animateMotion, animateTransform, set";
  onElementAdded("svg", (svg) => addedAt.has(svg) || addedAt.set(svg, clock.now));
  onElementAdded(selector, (element) => {
    let svg = element.ownerSVGElement;
    while (svg?.ownerSVGElement) svg = svg.ownerSVGElement;
    if (!svg || animated.has(svg)) return;
    animated.add(svg);
    const age = clock.now - (addedAt.get(svg) ?? clock.now);
    if (age) svg.setCurrentTime(age / 1000);
  });

  /** @param {SVGAnimationElement} element Milliseconds on its drawing's clock. */
  function endOf(element) {
    try {
      const laps = Number(element.getAttribute("repeatCount") ?? 1);
      return (element.getStartTime() + element.getSimpleDuration() * laps) * 1000;
    } catch {
      return Number.NaN; // It has no start or no end.
    }
  }

  participants.push({
    move(elapsed) {
      for (const svg of animated) {
        if (!svg.isConnected) animated.delete(svg);
        else if (!svg.animationsPaused()) {
          advance(
            svg,
            () => svg.getCurrentTime(),
            (time) => svg.setCurrentTime(time),
            elapsed / 1000,
          );
        }
      }
    },
    lastEnd() {
      const ends = [...animated].flatMap((svg) =>
        [.../** @type {NodeListOf<SVGAnimationElement>} */ (svg.querySelectorAll(selector))].map(
          (element) => clock.now + endOf(element) - svg.getCurrentTime() * 1000,
        ),
      );
      return Math.max(0, ...ends.filter(Number.isFinite));
    },
  });
}

export function controlAnimations() {
  replaceAnimationInterface();
  driveAnimations();
  driveSmil();
}
