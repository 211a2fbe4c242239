// Work that takes real time, such as loading and decoding, takes no time on the video's clock.

import {
  drainMicrotasks,
  nextTask,
  realListen,
  replaceAccessor,
  replaceMethod,
  scope,
} from "./natives.js";

// A page that passes messages in a circle until time moves would otherwise hold time for ever.
const MAX_MESSAGE_ROUNDS = 200;

/** @type {Map<Promise<unknown>, string>} */
const unfinished = new Map();
let tasksQueued = false;

/**
 * Hold the clock until `promise` settles.
 * @template T
 * @param {Promise<T>} promise
 * @param {string} description For the message if it never does.
 * @returns {Promise<T>} The one to hand on, so that an unhandled rejection still counts as one.
 */
export function track(promise, description) {
  const finish = () => {
    unfinished.delete(done);
    tasksQueued = true;
  };
  const done = promise.then(finish, finish);
  unfinished.set(done, description);
  return promise.then();
}

/** Hold the clock until an event. @param {EventTarget} target @param {string[]} types @param {string} description */
export function trackEvent(target, types, description) {
  const happened = new Promise((resolve) => {
    for (const type of types) realListen.call(target, type, resolve, { once: true });
  });
  track(happened, description);
}

export function unfinishedWork() {
  return [...unfinished.values()];
}

/** Resolve once the page has done all that it can do without time passing. */
export async function settle() {
  await drainMicrotasks();
  for (let rounds = 0; unfinished.size || (tasksQueued && rounds < MAX_MESSAGE_ROUNDS); rounds++) {
    await Promise.all(unfinished.keys());
    tasksQueued = false;
    await nextTask();
  }
}

/** @type {Promise<unknown>} */
let lastResponse = Promise.resolve();

/**
 * Answers come in the order of asking, however the network races.
 * @template T @param {Promise<T>} promise @param {string} description
 */
function trackInOrder(promise, description) {
  const turn = Promise.allSettled([lastResponse, promise]).then(() => promise);
  lastResponse = turn.catch(() => {});
  return track(turn, description);
}

export function trackBrowserWork() {
  const readBody = Response.prototype.arrayBuffer;
  replaceMethod(scope, "fetch", (original, self, args) => {
    // The browser refuses it too, but logs it as it does a missing image.
    if (String(args[0]).startsWith("file:"))
      return Promise.reject(new TypeError(`A page may not fetch ${args[0]}`));
    const whole = original.apply(self, args).then(async (/** @type {Response} */ response) => {
      await readBody.call(response.clone());
      return response;
    });
    return trackInOrder(whole, `a fetch of ${args[0]?.url ?? args[0]}`);
  });
  const readers = ["arrayBuffer", "blob", "bytes", "json", "text"];
  for (const name of readers) {
    replaceMethod(Response.prototype, name, (original, self, args) =>
      (self.url ? trackInOrder : track)(original.apply(self, args), `the body of ${self.url}`),
    );
  }

  /** @type {[any, string[]][]} */
  const slowCalls = [
    [scope, ["createImageBitmap"]],
    [Blob.prototype, readers],
    [FontFace.prototype, ["load"]],
    [(scope.document ?? scope).fonts, ["load"]],
    [OffscreenCanvas.prototype, ["convertToBlob"]],
    [WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
    [scope.SubtleCrypto?.prototype, ["digest"]],
    [scope.HTMLImageElement?.prototype, ["decode"]],
    [scope.BaseAudioContext?.prototype, ["decodeAudioData"]],
  ];
  for (const [owner, names] of slowCalls) {
    for (const name of names) {
      replaceMethod(owner, name, (original, self, args) => track(original.apply(self, args), name));
    }
  }

  replaceMethod(XMLHttpRequest.prototype, "send", (original, self, args) => {
    original.apply(self, args);
    if (self.readyState !== XMLHttpRequest.DONE) trackEvent(self, ["loadend"], "an XMLHttpRequest");
  });
  for (const name of ["readAsArrayBuffer", "readAsDataURL", "readAsText"]) {
    replaceMethod(FileReader.prototype, name, (original, self, args) => {
      original.apply(self, args);
      trackEvent(self, ["loadend"], "a FileReader");
    });
  }
  // React and its kin schedule their work with messages.
  for (const owner of [MessagePort.prototype, scope]) {
    let { postMessage } = owner;
    // Not a wrapper, which would become the source of every message sent to this window.
    Object.defineProperty(owner, "postMessage", {
      get() {
        tasksQueued = true;
        return postMessage;
      },
      set(replacement) {
        postMessage = replacement;
      },
    });
  }
}

export function trackDocumentWork() {
  replaceAccessor(HTMLImageElement.prototype, "src", {
    set(image, value, original) {
      original(value);
      if (value && image.ownerDocument === document) {
        trackEvent(image, ["load", "error"], `the image ${String(value).slice(0, 200)}`);
      }
    },
  });
  replaceMethod(HTMLCanvasElement.prototype, "toBlob", (original, self, [callback, ...rest]) => {
    /** @type {(blob: Blob | null) => void} */
    let deliver = () => {};
    original.call(self, (/** @type {Blob | null} */ blob) => deliver(blob), ...rest);
    track(new Promise((resolve) => (deliver = resolve)), "toBlob").then(callback);
  });
}
