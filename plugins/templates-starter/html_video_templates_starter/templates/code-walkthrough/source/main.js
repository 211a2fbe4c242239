import {
  addPanel,
  byAspect,
  defineTemplate,
  inset,
  place,
  progress,
  reveal,
} from "/@starter/kit.js";
import { addWindow, TITLE_BAR_HEIGHT } from "/@starter/window.js";
import { highlightLines } from "./highlight.js";
import { addListing, fontSizeAcross, MIN_FONT_SIZE } from "./listing.js";
import { addNotes } from "./notes.js";
import { planTour, readSteps } from "./tour.js";

/**
 * @typedef {object} CodeVars
 * @property {string} code
 * @property {string} [language]
 * @property {string} [filename]
 * @property {Parameters<typeof readSteps>[0]} [steps]
 * @typedef {CodeVars & import("/@starter/panel.js").PanelVars} Vars
 */

const NOTES_BESIDE = { width: 470, gap: 64, max: 46 };
const NOTES_BELOW = byAspect({
  landscape: { height: 130, gap: 32, max: 40 },
  portrait: { height: 260, gap: 48, max: 52 },
  square: { height: 140, gap: 30, max: 38 },
});

/**
 * Puts the captions beside the code where that leaves it wide enough, and otherwise below it.
 * @param {import("/@starter/layout.js").Box} box
 * @param {import("./highlight.js").Token[][]} lines
 * @param {string[]} captions
 */
function makeRoomForNotes(box, lines, captions) {
  if (!captions.some(Boolean)) return { room: box };
  const narrowed = inset(box, { right: NOTES_BESIDE.width + NOTES_BESIDE.gap });
  const isWide = byAspect({ landscape: true, portrait: false, square: false });
  if (isWide && fontSizeAcross(lines, narrowed.width) >= MIN_FONT_SIZE) {
    const left = box.left + box.width - NOTES_BESIDE.width;
    const notes = addNotes(captions, { ...NOTES_BESIDE, left, height: box.height * 0.8 });
    return { room: narrowed, notes, isBeside: true };
  }
  const notes = addNotes(captions, { ...box, ...NOTES_BELOW });
  return { room: inset(box, { bottom: notes.height + NOTES_BELOW.gap }), notes };
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const panel = await addPanel(vars);
  const lines = highlightLines(vars.code, vars);
  const steps = readSteps(vars.steps ?? [], lines.length);
  const captions = steps.map((step) => step.caption);
  const { room, notes, isBeside } = makeRoomForNotes(panel.box, lines, captions);

  const editor = addWindow(document.body, room, vars.filename);
  const listing = addListing(editor.content, lines, inset(room, { top: TITLE_BAR_HEIGHT }));
  const height = listing.height + TITLE_BAR_HEIGHT;
  const top = room.top + (room.height - height) * (vars.title ? 0.3 : 0.5);
  place(editor.element, { top, height });
  if (notes) {
    const offset = isBeside ? (height - notes.height) / 2 : height + NOTES_BELOW.gap;
    place(notes.element, { top: Math.max(room.top, top + offset) });
  }

  const tourAt = planTour(steps, lines.length, listing);
  return (seconds) => {
    const { intro, step, elapsed, scroll, emphasisOf } = tourAt(seconds);
    panel.draw(intro);
    reveal(editor.element, progress(intro, 0.1, 0.6), 40);
    listing.draw(intro, scroll, emphasisOf);
    notes?.draw(step, elapsed);
  };
});
