// The browser's own functions, taken before they are replaced, and the means to replace them.

/** @type {any} A window or a worker. */
export const scope = globalThis;
export const inWindow = typeof document !== "undefined";

export const realSetTimeout = setTimeout.bind(scope);
export const realQueueMicrotask = queueMicrotask.bind(scope);
export const realFetch = fetch.bind(scope);
export const realListen = EventTarget.prototype.addEventListener;
const realRequestFrame = scope.requestAnimationFrame?.bind(scope);
const realPostTask = scope.scheduler.postTask.bind(scope.scheduler);
const realPortPost = MessagePort.prototype.postMessage;
const sendReport = scope.htmlVideoReport;

/** Tell the renderer something. @param {{ kind: string } & Record<string, unknown>} message */
export function report(message) {
  sendReport?.(JSON.stringify(message));
}

/**
 * Let promise callbacks run. The high priority keeps the browser from painting in between.
 * @returns {Promise<void>}
 */
export function drainMicrotasks() {
  return realPostTask(() => {}, { priority: "user-blocking" });
}

const taskChannel = new MessageChannel();
/** @type {(() => void)[]} */
const taskWaiters = [];
taskChannel.port1.onmessage = () => taskWaiters.shift()?.();

/** Let the tasks that are already queued run. @returns {Promise<void>} */
export function nextTask() {
  return new Promise((resolve) => {
    taskWaiters.push(resolve);
    realPortPost.call(taskChannel.port2, null);
  });
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function realDelay(milliseconds) {
  return new Promise((resolve) => realSetTimeout(resolve, milliseconds));
}

/** Let the browser render once, which is when it sends animation events and runs observers. */
export async function realFrame() {
  const rendered = new Promise((resolve) => realRequestFrame(resolve));
  // A hidden frame from another origin is never rendered.
  const mayBeThrottled = inWindow && !scope.frameElement;
  await (mayBeThrottled ? Promise.race([rendered, realDelay(250)]) : rendered);
  await nextTask();
}

/**
 * Replace a method, if the browser has it.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} replacement
 */
export function replaceMethod(owner, name, replacement) {
  if (typeof owner?.[name] === "function") {
    owner[name] = new Proxy(owner[name], { apply: replacement });
  }
}

/**
 * Replace a getter, a setter or both. Each is given the original, bound to the same object.
 * @param {any} owner
 * @param {string} name
 * @param {{
 *   get?: (self: any, original: () => any) => unknown,
 *   set?: (self: any, value: any, original: (value: any) => void) => void,
 * }} replacement
 */
export function replaceAccessor(owner, name, { get, set }) {
  const original = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  const descriptor = { ...original };
  if (get) {
    descriptor.get = function () {
      return get(this, () => original.get?.call(this));
    };
  }
  if (set) {
    descriptor.set = function (value) {
      set(this, value, (given) => original.set?.call(this, given));
    };
  }
  Object.defineProperty(owner, name, descriptor);
}

/**
 * Replace how a global class is constructed, subclasses included.
 * @param {string} name
 * @param {(construct: (...args: any[]) => any, args: any[]) => object} replacement
 */
export function replaceConstructor(name, replacement) {
  if (!scope[name]) return;
  scope[name] = new Proxy(scope[name], {
    construct: (target, args, subclass) =>
      replacement((...given) => Reflect.construct(target, given, subclass), args),
  });
  scope[name].prototype.constructor = scope[name];
}
