// Frames and workers run their own copy of this runtime, and follow the page that holds them.
// Orders go by postMessage, so they queue behind the page's own messages, whatever the origin.

import {
  inWindow,
  realDelay,
  realListen,
  replaceConstructor,
  replaceMethod,
  scope,
} from "./natives.js";
import { finish, lastEnd, participants, placement, present, runTick, runTo } from "./timeline.js";
import { clock } from "./timers.js";
import { settle, trackEvent } from "./work.js";

const MESSAGE_KEY = "htmlVideoClock";
const realPostToWorker = scope.Worker?.prototype.postMessage;

/**
 * @typedef {object} Follower
 * @property {number} origin When it joined, on this page's clock.
 * @property {(result: unknown) => void} [answer] Resolves the order that it is carrying out.
 */

/** @type {Map<any, Follower>} By window or worker. */
const followers = new Map();

/** @param {any} target A window, a worker, or a worker's own scope. @param {object} content */
function post(target, content) {
  const message = { [MESSAGE_KEY]: content };
  if (scope.Worker && target instanceof scope.Worker) realPostToWorker.call(target, message);
  else if (inWindow) target.postMessage(message, "*");
  else target.postMessage(message);
}

/**
 * Take our messages before the page hears them.
 * @param {EventTarget} target
 * @param {"leader" | "follower"} sender
 * @param {(content: any, source: any) => void} callback
 */
function intercept(target, sender, callback) {
  const listener = (/** @type {any} */ event) => {
    const content = event.data?.[MESSAGE_KEY];
    if (!content || sender !== (content.order ? "leader" : "follower")) return;
    event.stopImmediatePropagation();
    callback(content, event.source ?? target);
  };
  realListen.call(target, "message", listener, true);
}

/** @param {any} target */
function dismiss(target) {
  followers.get(target)?.answer?.(0);
  followers.delete(target);
}

/** @param {any} content @param {any} source */
function hearFollower(content, source) {
  if (content.joined || content.left) dismiss(source);
  if (content.joined) followers.set(source, { origin: clock.now });
  if (content.done) followers.get(source)?.answer?.(content.result);
}

/** @param {string} order @param {unknown} [tick] @returns {Promise<number[]>} */
async function command(order, tick) {
  if (!followers.size) return [];
  const results = [...followers].map(async ([target, follower]) => {
    const answered = new Promise((resolve) => {
      follower.answer = resolve;
    });
    const origin = placement.origin + follower.origin;
    if (!target.closed) post(target, { order, tick, origin, time: clock.now - follower.origin });
    // A frame that is removed says nothing.
    for (let result; !target.closed; ) {
      result = await Promise.race([answered, realDelay(100)]);
      if (result !== undefined) return result && follower.origin + Number(result);
    }
    dismiss(target);
    return 0;
  });
  const answers = await Promise.all(results);
  await settle();
  return /** @type {number[]} */ (answers);
}

export function leadFollowers() {
  if (inWindow) intercept(scope, "follower", hearFollower);
  replaceConstructor("Worker", (construct, args) => {
    const worker = construct(...args);
    followers.set(worker, { origin: clock.now });
    intercept(worker, "follower", hearFollower);
    // A plain Event, unlike an ErrorEvent, means that its script did not load.
    realListen.call(worker, "error", (event) => event instanceof ErrorEvent || dismiss(worker));
    return worker;
  });
  replaceMethod(scope.Worker?.prototype, "terminate", (original, self) => {
    dismiss(self);
    return original.call(self);
  });
  participants.push({
    move: () => command("move"),
    afterCallbacks: (tick) => command("tick", tick),
    present: (tick) => command("present", tick),
    finish: () => command("finish"),
    needsEveryTick: () => followers.size > 0,
    lastEnd: async () => Math.max(0, ...(await command("lastEnd"))),
  });
}

export function follow() {
  const leader = inWindow ? scope.parent : scope;
  /** @type {Record<string, (tick: any) => unknown>} */
  const orders = { move: () => 0, tick: runTick, present, lastEnd, finish };
  intercept(scope, "leader", async ({ order, tick, origin, time }) => {
    placement.origin = origin;
    await settle();
    await runTo(time);
    post(leader, { done: true, result: (await orders[order](tick)) ?? 0 });
  });
  replaceMethod(inWindow ? undefined : scope, "close", (original, self) => {
    post(leader, { left: true });
    return original.call(self);
  });
}

/** Called for each document that a frame shows. */
export function joinParent() {
  if (document.readyState !== "complete" && document.URL !== "about:blank") {
    trackEvent(scope, ["load"], `the frame ${document.URL}`);
  }
  post(scope.parent, { joined: true });
}
