import { scheduleChapters } from "/@starter/chapters.js";
import { addFooter, defineTemplate, inset, progress, reveal, setStyle } from "/@starter/kit.js";
import { readingTime } from "/@starter/typeset.js";
import { addCaptionPlate, addTitlePlate } from "./plates.js";
import { addProjector, TRANSITION_SECONDS } from "./projector.js";

/**
 * @typedef {object} Vars
 * @property {{image: string, caption?: string | number | null}[]} photos
 * @property {number} seconds_per_photo
 * @property {import("./projector.js").Transition} transition
 * @property {import("/@starter/media.js").MediaFit} fit
 * @property {string} [title]
 * @property {string} [subtitle]
 * @property {string} [logo]
 */

const LONGEST_SECONDS = 1800;
const ENTER_SECONDS = 0.6;
const LEAVE_SECONDS = 0.3;
/** A caption arrives as the change of photo ends. */
const CAPTION_DELAY = TRANSITION_SECONDS * 0.6;

/**
 * @param {HTMLElement | undefined} plate
 * @param {number} seconds
 * @param {number} start
 * @param {number} end
 */
function showBetween(plate, seconds, start, end) {
  if (!plate) return;
  const entered = progress(seconds, start, ENTER_SECONDS);
  const shown = Math.min(entered, 1 - progress(seconds, end - LEAVE_SECONDS, LEAVE_SECONDS));
  reveal(plate, shown);
  setStyle(plate, { display: shown ? "grid" : "none" });
}

/**
 * The time for words to arrive, be read and leave.
 * @param {string} text
 */
const secondsToShow = (text) =>
  text ? CAPTION_DELAY + ENTER_SECONDS + readingTime(text) + LEAVE_SECONDS : 0;

defineTemplate(async (/** @type {Vars} */ vars) => {
  const project = addProjector(
    vars.photos.map((photo) => photo.image),
    vars,
  );
  const footer = await addFooter(vars);
  const box = inset(footer.box, { bottom: 16 });
  const texts = vars.photos.map((photo) => String(photo.caption ?? ""));
  const captions = texts.map((text) => addCaptionPlate(box, text));
  const title = addTitlePlate(box, vars);

  const titleSeconds = secondsToShow(`${vars.title ?? ""}${vars.subtitle ?? ""}`);
  // The first photo carries the title and then its own caption.
  const naturalLengths = texts.map((text, index) =>
    Math.max(vars.seconds_per_photo, secondsToShow(text) + (index ? 0 : titleSeconds)),
  );
  const titleShare = titleSeconds / (titleSeconds + secondsToShow(texts[0]) || 1);
  const clock = scheduleChapters(naturalLengths, LONGEST_SECONDS);

  return (seconds) => {
    const moment = clock(seconds);
    const { intro, index, elapsed, lengths } = moment;
    const titleEnd = lengths[0] * titleShare;
    footer.draw(intro);
    showBetween(title, intro, 0.2, texts.length === 1 && !texts[0] ? Infinity : titleEnd);
    for (const [each, caption] of captions.entries()) {
      const start = each === 0 && title ? titleEnd : CAPTION_DELAY;
      const end = each === captions.length - 1 ? Infinity : lengths[each];
      showBetween(caption, each === index ? elapsed : 0, start, end);
    }
    return project(moment);
  };
});
