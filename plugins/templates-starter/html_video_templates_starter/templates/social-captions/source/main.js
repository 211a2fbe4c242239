import {
  add,
  addFooter,
  byAspect,
  defineTemplate,
  fitText,
  inset,
  place,
  progress,
  reveal,
} from "/@starter/kit.js";
import { openMedia, sizeInFrame } from "/@starter/media.js";
import { shrinkToText } from "/@starter/text-width.js";
import { addCaption } from "./caption.js";
import { paginate } from "./pages.js";
import { addWaveform } from "./waveform.js";
import { readWords } from "./words.js";

/**
 * @import { Box } from "/@starter/layout.js"
 * @import { Media, MediaFit } from "/@starter/media.js"
 */

/**
 * @typedef {object} Vars
 * @property {import("./words.js").Row[]} captions
 * @property {string} [media]
 * @property {MediaFit} fit
 * @property {"auto" | "top" | "middle" | "bottom"} position
 * @property {boolean} transparent
 * @property {string} [title]
 * @property {string} [logo]
 */

const COLUMNS_PER_PAGE = byAspect({ landscape: 40, portrait: 30, square: 32 });
const FONT_SIZES = byAspect({
  landscape: { title: 34, overPicture: 76, alone: 136 },
  portrait: { title: 38, overPicture: 82, alone: 116 },
  square: { title: 30, overPicture: 68, alone: 104 },
});
const WAVEFORM_HEIGHT = 130;
const GAP = 32;

/**
 * @param {Media} media
 * @param {MediaFit} fit
 */
function addPicture(media, fit) {
  media.element.className = "picture";
  media.element.style.objectFit = sizeInFrame(media, fit).fills ? "cover" : "contain";
  document.body.prepend(media.element);
}

/**
 * @param {string} text
 * @param {Box} box
 */
function addTitle(text, box) {
  const holder = place(add(document.body, "holder top"), box);
  const element = add(holder, "plate heading");
  const label = add(element, "label", text);
  fitText(label, { width: box.width - 64, height: 100, max: FONT_SIZES.title, min: 22 });
  shrinkToText(label);
  return element;
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const media = vars.media ? await openMedia(vars.media) : undefined;
  const pages = paginate(readWords(vars.captions, media?.duration ?? 0), COLUMNS_PER_PAGE);
  htmlVideo.setDuration(media?.duration || Math.max(1, pages[pages.length - 1].end));

  const isOverPicture = Boolean(media?.width) || vars.transparent;
  document.body.classList.toggle("over-picture", isOverPicture);
  document.body.classList.toggle("transparent", vars.transparent);
  if (media?.width) addPicture(media, vars.fit);

  const footer = await addFooter(vars);
  const title = vars.title ? addTitle(vars.title, footer.box) : undefined;
  const room = inset(footer.box, { top: title ? title.offsetHeight + GAP : 0 });
  const strip = inset(room, { top: room.height - WAVEFORM_HEIGHT });
  const drawWaveform = media && !isOverPicture ? await addWaveform(media, strip) : undefined;
  const box = inset(room, { bottom: drawWaveform ? WAVEFORM_HEIGHT + GAP : 0 });
  const usualPosition = isOverPicture ? "bottom" : "middle";
  const drawCaption = addCaption(pages, box, {
    position: vars.position === "auto" ? usualPosition : vars.position,
    fontSize: isOverPicture ? FONT_SIZES.overPicture : FONT_SIZES.alone,
  });

  return (seconds) => {
    footer.draw(seconds);
    if (title) reveal(title, progress(seconds, 0, 0.6), -16);
    drawWaveform?.(seconds);
    drawCaption(seconds);
  };
});
