import { add, d3, progress, setStyle } from "/@starter/kit.js";
import { developPhoto } from "./photo.js";

export const TRANSITION_SECONDS = 0.8;

/**
 * The styles of the photo that is arriving, as its transition goes from 0 to 1.
 * @satisfies {Record<string, (share: number) => Record<string, string | number>>}
 */
const TRANSITIONS = {
  fade: (share) => ({ opacity: share }),
  wipe: (share) => ({ "clip-path": `inset(0 0 0 ${Math.round((1 - share) * htmlVideo.width)}px)` }),
};

/** @typedef {keyof typeof TRANSITIONS} Transition */

/**
 * Shows each photo in its turn, and holds no more than two in memory.
 * @param {string[]} urls
 * @param {{fit: import("/@starter/media.js").MediaFit, transition: Transition}} style
 */
export function addProjector(urls, { fit, transition }) {
  const screen = add(document.body, "screen");
  /** @type {Map<number, {element: HTMLElement, drift: (share: number) => void}>} */
  const slides = new Map();

  /** @param {number} index */
  async function load(index) {
    const { canvas, drift } = await developPhoto(urls[index], index, fit);
    const element = add(screen, "slide");
    element.append(canvas);
    setStyle(element, { "z-index": index });
    slides.set(index, { element, drift });
    return { element, drift };
  }

  /** @param {import("/@starter/chapters.js").ChapterMoment} moment */
  return async ({ index, elapsed, lengths }) => {
    const arrived = index ? progress(elapsed, 0, TRANSITION_SECONDS, d3.easeCubicInOut) : 1;
    const seen = arrived < 1 ? [index - 1, index] : [index];
    for (const [each, { element }] of slides) {
      if (seen.includes(each)) continue;
      element.remove();
      slides.delete(each);
    }
    for (const each of seen) {
      const { element, drift } = slides.get(each) ?? (await load(each));
      const age = each === index ? elapsed : lengths[each] + elapsed;
      drift(age / (lengths[each] + TRANSITION_SECONDS));
      setStyle(element, TRANSITIONS[transition](each === index ? arrived : 1));
    }
  };
}
