// Images that fail to decode are reported, and animated ones are shown picture by picture.

import { liveRoots, onElementAdded } from "./dom.js";
import { loadPicture, openFootage, pictureIndexAt, reportMissing } from "./footage.js";
import { realListen } from "./natives.js";
import { participants } from "./timeline.js";
import { clock } from "./timers.js";

const SURELY_STILL = /^data:image\/jpeg|\.jpe?g($|[?#])|\/@html-video\/media\//i;
const CSS_URL = /url\("(.*?)"\)/g;
const realAnimate = globalThis.Element?.prototype.animate;

/**
 * @typedef {object} Animated
 * @property {import("./footage.js").Footage} footage
 * @property {number} began
 * @property {number} [index]
 * @property {HTMLImageElement} [picture]
 */

export function controlImages() {
  /** @type {Set<string>} */
  const examined = new Set();
  /** @type {Map<string, Animated>} */
  const animated = new Map();
  /** @type {Animation[]} They replace what is shown, and leave the page's markup alone. */
  let overrides = [];
  /** @type {Promise<unknown>[]} */
  const examinations = [];

  /** @param {string} url */
  async function examine(url) {
    if (!url || examined.has(url) || SURELY_STILL.test(url)) return;
    examined.add(url);
    const began = clock.now;
    const footage = await openFootage(url, "image");
    if (footage?.error?.includes("SVG")) reportMissing("image", url, footage.error);
    else if (footage && !footage.error) animated.set(url, { footage, began });
  }

  /** @param {Event} event */
  function hearImage({ type, target }) {
    const image = /** @type {HTMLImageElement} */ (target);
    if (type === "load") examinations.push(examine(image.currentSrc));
    else if (image.currentSrc) reportMissing("image", image.currentSrc, "it is not an image file");
  }

  onElementAdded("img", (image) => {
    for (const type of ["load", "error"]) realListen.call(image, type, hearImage);
    if (image.complete) examinations.push(examine(image.currentSrc));
  });

  // An image that a style asked for shows only among the page's resource timings.
  /** @type {Set<string>} */
  const styleUrls = new Set();
  /** @param {PerformanceEntryList} entries */
  function hearResources(entries) {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (entries)) {
      if (entry.initiatorType !== "css" || /\.(woff2?|[ot]tf|css)($|[?#])/i.test(entry.name))
        continue;
      styleUrls.add(entry.name);
      examinations.push(examine(entry.name));
    }
  }
  const resources = new PerformanceObserver((list) => hearResources(list.getEntries()));
  resources.observe({ type: "resource" });

  /** @param {string} url @param {Animated} image */
  async function advanceImage(url, image) {
    const { duration, plays } = image.footage;
    const age = (clock.now - image.began) / 1000 + 1e-9;
    const index = pictureIndexAt(
      image.footage,
      plays && age >= plays * duration ? duration : age % duration,
    );
    if (index !== image.index)
      Object.assign(image, { index, picture: await loadPicture(image.footage, index, url) });
  }

  /** @param {Element} element @param {string} property @param {string} value @param {string} [pseudoElement] */
  function override(element, property, value, pseudoElement) {
    const shown = value.replace(CSS_URL, (whole, url) =>
      animated.has(url) ? `url("${animated.get(url)?.picture?.src}")` : whole,
    );
    if (shown !== value) {
      overrides.push(
        realAnimate.call(element, { [property]: [shown, shown] }, { fill: "both", pseudoElement }),
      );
    }
  }

  participants.push({
    async present({ isCaptured }) {
      hearResources(resources.takeRecords());
      await Promise.all(examinations.splice(0));
      if (!isCaptured || !animated.size) return;
      await Promise.all([...animated].map(([url, image]) => advanceImage(url, image)));
      for (const old of overrides) old.cancel();
      overrides = [];
      const inStyles = [...animated.keys()].some((url) => styleUrls.has(url));
      for (const element of liveRoots().flatMap((root) => [
        ...root.querySelectorAll(inStyles ? "*" : "img"),
      ])) {
        if (element instanceof HTMLImageElement)
          override(element, "content", `url("${element.currentSrc}")`);
        for (const pseudo of inStyles ? [undefined, "::before", "::after"] : []) {
          override(
            element,
            "backgroundImage",
            getComputedStyle(element, pseudo).backgroundImage,
            pseudo,
          );
        }
      }
    },
  });
}
