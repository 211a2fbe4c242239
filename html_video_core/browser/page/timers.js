// Timers and animation frames, which wait for the video's clock and not the wall's.

import { drainMicrotasks, replaceMethod, scope } from "./natives.js";
import { settle } from "./work.js";

/**
 * @typedef {object} Timer
 * @property {number} id
 * @property {number} due
 * @property {number} delay
 * @property {boolean} repeats
 * @property {number} nesting
 * @property {Function} callback
 * @property {unknown[]} args
 * @property {boolean} mayBePoll
 */

/** Milliseconds since this page or worker began. */
export const clock = { now: 0 };

const LONGEST_POLL_DELAY = 250;

/** @type {Timer[]} Soonest first. */
const timerQueue = [];
/** @type {Map<number, FrameRequestCallback>} */
const frameCallbacks = new Map();
/** @type {Timer | undefined} */
let runningTimer;
let lastCallbackId = 0;

export const nextTimerDue = () => timerQueue[0]?.due ?? Number.POSITIVE_INFINITY;
export const wantsAnimationFrame = () => frameCallbacks.size > 0;
export const pendingTimers = () => [...timerQueue];
export const latestCallbackId = () => lastCallbackId;

/** @param {Timer} timer */
function enqueue(timer) {
  // As in browsers, a chain of timers slows to 4 ms a step.
  const least = timer.nesting > 5 ? 4 : Number(timer.repeats);
  timer.due = clock.now + Math.max(timer.delay, least);
  timerQueue.splice(timerQueue.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
}

/** @param {Function} callback @param {unknown} wait @param {unknown[]} args @param {boolean} repeats */
export function addTimer(callback, wait, args = [], repeats = false) {
  const delay = Math.max(0, Number(wait) | 0);
  const nesting = (runningTimer?.nesting ?? 0) + 1;
  const isShort = clock.now === 0 && delay > 0 && delay <= LONGEST_POLL_DELAY;
  const mayBePoll = isShort && endsOrRearmsItself(callback, repeats);
  const id = ++lastCallbackId;
  enqueue({ id, due: 0, delay, repeats, nesting, callback, args, mayBePoll });
  return id;
}

/** @param {Function} callback @param {boolean} repeats */
function endsOrRearmsItself(callback, repeats) {
  if (repeats) return String(callback).includes("clearInterval");
  const callers = new Error().stack?.split(/[\s.]+/) ?? [];
  return callback.name !== "" && callers.includes(callback.name);
}

/** @param {unknown} id */
function removeTimer(id) {
  const index = timerQueue.findIndex((timer) => timer.id === Number(id));
  if (index >= 0) timerQueue.splice(index, 1);
  if (runningTimer?.id === Number(id)) runningTimer.repeats = false;
}

/** @param {Function} callback @param {unknown[]} args */
function callAsTask(callback, args) {
  try {
    callback.apply(scope, args);
  } catch (error) {
    reportError(error);
  }
}

/** Run a timer now, whether or not it is due. @param {Timer} timer */
export async function fire(timer) {
  const index = timerQueue.indexOf(timer);
  if (index < 0) return;
  timerQueue.splice(index, 1);
  runningTimer = timer;
  callAsTask(timer.callback, timer.args);
  if (timer.repeats) {
    timer.nesting++;
    enqueue(timer);
  }
  await settle();
  runningTimer = undefined;
}

export async function runDueTimers() {
  while (nextTimerDue() <= clock.now) await fire(timerQueue[0]);
}

/** Run the animation frame callbacks that were asked for after the callback with id `after`. */
export async function runFrameCallbacks(after = 0) {
  const ids = [...frameCallbacks.keys()].filter((id) => id > after);
  for (const id of ids) {
    const callback = frameCallbacks.get(id);
    frameCallbacks.delete(id);
    if (callback) callAsTask(callback, [clock.now]);
    await drainMicrotasks();
  }
  if (ids.length) await settle();
  return ids.length;
}

export function replaceTimers() {
  /** @param {unknown} handler */
  const callable = (handler) =>
    typeof handler === "function" ? handler : () => scope.eval(String(handler));
  for (const name of ["setTimeout", "setInterval"]) {
    replaceMethod(scope, name, (_original, _self, [handler, delay, ...args]) =>
      addTimer(callable(handler), delay, args, name === "setInterval"),
    );
  }
  for (const name of ["clearTimeout", "clearInterval", "cancelIdleCallback"]) {
    replaceMethod(scope, name, (_original, _self, [id]) => removeTimer(id));
  }
  replaceMethod(scope, "requestIdleCallback", (_original, _self, [callback]) => {
    let budget = 50;
    return addTimer(callback, 1, [
      { didTimeout: false, timeRemaining: () => Math.max(0, budget--) },
    ]);
  });
  replaceMethod(scope.scheduler, "postTask", (_original, _self, [callback, options]) =>
    new Promise((resolve) => addTimer(resolve, options?.delay)).then(() => {
      options?.signal?.throwIfAborted();
      return callback();
    }),
  );
  replaceMethod(AbortSignal, "timeout", (_original, _self, [delay]) => {
    const controller = new AbortController();
    addTimer(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  });
  replaceMethod(scope, "requestAnimationFrame", (_original, _self, [callback]) => {
    frameCallbacks.set(++lastCallbackId, callback);
    return lastCallbackId;
  });
  replaceMethod(scope, "cancelAnimationFrame", (_original, _self, [id]) => {
    frameCallbacks.delete(id);
  });
}
