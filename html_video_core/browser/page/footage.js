// Asks the renderer about media files, and for their pictures.

import { realFetch, realListen, report, scope } from "./natives.js";
import { track } from "./work.js";

/**
 * @typedef {object} Footage
 * @property {number} id
 * @property {number} duration Seconds.
 * @property {number[]} times When each picture begins.
 * @property {number} width
 * @property {number} height
 * @property {boolean} hasSound
 * @property {number} plays Of an animated image; 0 is for ever.
 * @property {string} [error]
 */

// WebM keeps times in whole milliseconds.
const TIMESTAMP_GRAIN = 0.0006;
const readJson = Response.prototype.json;
const readBlob = Response.prototype.blob;

/** @param {string} name @param {Record<string, any>} query */
export function mediaAddress(name, query) {
  return `${scope.origin}/@html-video/media/${name}?${new URLSearchParams(query)}`;
}

/**
 * @param {string | Blob} source
 * @param {"video" | "audio" | "image"} kind
 * @returns {Promise<Footage | null>} Null for a still image.
 */
export function openFootage(source, kind) {
  async function ask() {
    const isLocal = typeof source !== "string" || /^(blob|data):/.test(source);
    const body =
      isLocal && typeof source === "string" ? await readBlob.call(await realFetch(source)) : source;
    const address = mediaAddress("open", isLocal ? { as: kind } : { as: kind, url: source });
    return readJson.call(await realFetch(address, { method: "POST", body: isLocal ? body : null }));
  }
  const answer = ask().catch(() => ({ error: "it cannot be read from this frame" }));
  return track(answer, `the ${kind} ${String(source).slice(0, 200)}`);
}

/** @param {string} what @param {string} url @param {string | undefined} reason */
export function reportMissing(what, url, reason) {
  report({ kind: "missing", what, url: url.slice(0, 2000), reason });
}

/** @param {Footage} footage @param {number} seconds */
export function pictureIndexAt({ times }, seconds) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (times[middle] <= seconds + TIMESTAMP_GRAIN) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @param {Footage} footage @param {number} index */
export function requestPicture({ id }, index) {
  const image = new Image();
  image.setAttribute("src", mediaAddress("picture", { id, index }));
  return image;
}

/**
 * While the image is held, the browser has the same address ready for a poster or a style.
 * @param {Footage} footage @param {number} index @param {string} url For the message if it fails.
 * @returns {Promise<HTMLImageElement>}
 */
export function loadPicture(footage, index, url) {
  const image = requestPicture(footage, index);
  const loaded = new Promise((resolve) => {
    realListen.call(image, "load", () => resolve(image));
    realListen.call(image, "error", () => {
      reportMissing("footage", url, `its picture ${index} cannot be decoded`);
      resolve(image);
    });
  });
  return track(loaded, `a picture of ${url.slice(0, 200)}`);
}
