import { followDirection } from "/@starter/direction.js";
import {
  add,
  addPanel,
  clamp,
  d3,
  defineTemplate,
  labelTexts,
  numberFormat,
  progress,
  schedule,
  setStyle,
} from "/@starter/kit.js";
import { readingTime } from "/@starter/typeset.js";
import { ACROSS, layOutPages } from "./layout.js";
import { addPage } from "./page.js";

/** @import { PanelVars } from "/@starter/panel.js" */

/**
 * @typedef {{title: string | number, date?: string | number | null, description?: string | null}} Row
 * @typedef {{data: Row[], numbered?: boolean, reached?: number} & PanelVars} Vars
 */

const INTRO_SECONDS = 0.8;
/** The pause on a full page, and the turn to the next. */
const PAGE_SECONDS = 1.8;
const PAGE_SLIDE = 70;

/** @param {Row} row */
function secondsToRead({ title, description }) {
  // Steps stay on screen, so the next need not wait for every word.
  return clamp(0.5 + readingTime(String(title), description ?? "") * 0.55, 1.1, 7);
}

/**
 * @param {HTMLElement} layer
 * @param {Row} row
 * @param {string} date
 */
function addCard(layer, { title, description }, date) {
  const card = add(layer, "card placed");
  if (date) add(card, "date", date);
  add(card, "heading display", String(title));
  if (description) add(card, "description muted", description);
  return card;
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const { data, reached = data.length } = vars;
  if (reached > data.length) {
    throw new Error(
      `reached: there are only ${data.length} steps. Use that number or a lower one.`,
    );
  }
  const panel = await addPanel(vars);
  const layer = add(document.body, "steps");
  const fromRight = followDirection(
    layer,
    data.map((row) => String(row.title)),
  );
  const dates = labelTexts(data.map((row) => row.date ?? ""));
  const cards = data.map((row, index) => addCard(layer, row, dates[index]));
  const spots = layOutPages(layer, cards, panel.box);

  const numbered = vars.numbered ?? !dates.some(Boolean);
  const ordinal = numberFormat([], {});
  const pageOf = spots.flatMap((own, page) => own.map(() => page));
  const readings = data.map(secondsToRead);
  const steps = cards.map((card, index) => ({
    card,
    mark: numbered ? ordinal(index + 1) : "",
    ahead: index >= reached,
    start: d3.sum(readings.slice(0, index)) + pageOf[index] * PAGE_SECONDS,
  }));
  const groups = spots.map((_, page) => steps.filter((_, index) => pageOf[index] === page));
  const pages = groups.map((own, page) =>
    addPage(layer, own, spots[page], { box: panel.box, fromRight, next: groups[page + 1]?.[0] }),
  );

  const action = steps[steps.length - 1].start + 0.8;
  const hold = readings[readings.length - 1] + 1.2;
  const momentAt = schedule({ intro: INTRO_SECONDS, action, hold });
  // A longer video lengthens the pauses; a shorter one hurries the movements too.
  const stretch = (-momentAt(0).hold - INTRO_SECONDS) / action;
  const haste = Math.min(1, stretch);

  return (seconds) => {
    const { intro } = momentAt(seconds);
    /** @type {import("./page.js").Cue} */
    const cue = (start, delay, length, ease) =>
      progress(intro - INTRO_SECONDS, start * stretch + delay * haste, length * haste, ease);
    panel.draw(intro);
    for (const [index, page] of pages.entries()) {
      const next = groups[index + 1]?.[0];
      const entered =
        index === 0 ? progress(intro, 0.25, 0.6) : cue(groups[index][0].start, -0.4, 0.5);
      const left = next ? cue(next.start, -0.75, 0.4, d3.easeCubicIn) : 0;
      const offset = (1 - entered - left) * PAGE_SLIDE;
      setStyle(page.element, {
        display: entered > 0 && left < 1 ? "" : "none",
        opacity: entered - left,
        translate: ACROSS ? `${fromRight ? -offset : offset}px 0` : `0 ${offset / 3}px`,
      });
      page.draw(cue);
    }
  };
});
