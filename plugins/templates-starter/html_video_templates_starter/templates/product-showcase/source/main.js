import {
  addFooter,
  byAspect,
  clamp,
  d3,
  defineTemplate,
  glide,
  progress,
  reveal,
  schedule,
  setStyle,
} from "/@starter/kit.js";
import { openMedia } from "/@starter/media.js";
import { readingTime } from "/@starter/typeset.js";
import { addDevice, deviceFor, measureDevice } from "./devices.js";
import { sideBySide, stacked } from "./layout.js";
import { showOnScreen } from "./screen.js";

/**
 * @typedef {object} ShowcaseVars
 * @property {string} media
 * @property {"auto" | import("./devices.js").DeviceName} frame
 * @property {string} [address]
 * @property {{text: string | number}[]} [features]
 * @typedef {ShowcaseVars & import("/@starter/panel.js").PanelVars} Vars
 */

const INTRO_SECONDS = 1.2;
const HOLD_SECONDS = 2;
const SECONDS_PER_SCREEN = 2.5;

/**
 * @param {import("/@starter/layout.js").Box} box
 * @param {import("./layout.js").Copy} copy
 * @param {import("./layout.js").Measure} measure
 * @param {boolean} isPhone
 */
function arrange(box, copy, measure, isPhone) {
  const count = copy.features.length;
  const hasWords = Boolean(copy.title || copy.subtitle || count);
  const textShare = isPhone
    ? byAspect({ landscape: 0.48, portrait: 0, square: 0.5 })
    : byAspect({ landscape: count && (count > 3 ? 0.4 : 0.33), portrait: 0, square: 0 });
  if (hasWords && textShare) return sideBySide(box, copy, measure, textShare);
  const columns = byAspect({
    landscape: 1,
    portrait: isPhone && count > 3 ? 2 : 1,
    square: count === 3 ? 3 : 2,
  });
  return stacked(box, copy, measure, columns);
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const media = await openMedia(vars.media);
  if (!media.width) throw new Error("media: has no picture. Use a screenshot or a clip.");
  const footer = await addFooter(vars);
  const name = vars.frame === "auto" ? deviceFor(media) : vars.frame;
  const texts = (vars.features ?? []).map((row) => String(row.text));
  const { headings, features, device } = arrange(
    footer.box,
    { ...vars, features: texts },
    (room) => measureDevice(name, media, room),
    name === "phone",
  );
  if (document.querySelector(".headings .truncated, .features .truncated")) {
    throw new Error("The words do not fit. Shorten the title or subtitle, or use fewer features.");
  }
  const { screen: screenSize, ...deviceBox } = device;
  const { element, screen } = addDevice(name, deviceBox, screenSize, vars.address);
  const page = showOnScreen(screen, screenSize, media);

  const reading = readingTime(vars.title, vars.subtitle, ...texts) * 0.6;
  const scrolling = page.screensToScroll * SECONDS_PER_SCREEN;
  const action = clamp(Math.max(reading, scrolling), 1, 60);
  if (media.duration > INTRO_SECONDS + action + HOLD_SECONDS) htmlVideo.setDuration(media.duration);
  const clock = schedule({ intro: INTRO_SECONDS, action, hold: HOLD_SECONDS });
  const listing = schedule({
    intro: INTRO_SECONDS,
    action,
    hold: HOLD_SECONDS,
    maxAction: features.length * 0.9,
  });

  return (seconds) => {
    const { intro, action: scrolled } = clock(seconds);
    footer.draw(intro);
    for (const [index, heading] of headings.entries()) {
      reveal(heading, progress(intro, index * 0.14, 0.7));
    }
    reveal(element, progress(intro, 0.15, 0.9, d3.easePolyOut.exponent(4)), 90);
    page.scrollTo(glide(scrolled));
    const listed = listing(seconds).action * features.length;
    for (const [index, { row, stroke }] of features.entries()) {
      reveal(row, progress(listed, index, 0.7));
      setStyle(stroke, { "stroke-dashoffset": 1 - progress(listed, index + 0.3, 0.6) });
    }
  };
});
