import { d3 } from "./d3.js";
import { add, place, setStyle } from "./dom.js";
import { fitText, READABLE_SIZE } from "./text.js";
import { columnsIn } from "./text-width.js";
import { progress } from "./timing.js";
import { graphemesIn, wordsIn } from "./word-breaks.js";

/**
 * @typedef {object} Word
 * @property {HTMLElement} element
 * @property {number} line
 *
 * @typedef {object} Block
 * @property {HTMLElement} element Exactly as wide as its longest line.
 * @property {Word[]} words In reading order.
 *
 * @typedef {{text: string, line: number, left: number, right: number, dir: string}} Run
 */

const CHARACTERS_READ_PER_SECOND = 20;
const TALL_SCRIPT = /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}\p{sc=Inherited}]/u;

/**
 * Which way a text reads.
 * @param {string} text
 */
export function directionOf(text) {
  const probe = add(document.body, "", text);
  const direction = probe.matches(":dir(rtl)") ? "rtl" : "ltr";
  probe.remove();
  return direction;
}

/**
 * The tightest line height for a headline. Arabic, Chinese and others need more room than Latin.
 * @param {string} text
 */
export const leadingFor = (text) => (TALL_SCRIPT.test(text) ? 1.36 : 1.08);

/**
 * About how many seconds these texts take to read.
 * @param {(string | undefined)[]} texts
 */
export function readingTime(...texts) {
  return columnsIn(texts.join("")) / CHARACTERS_READ_PER_SECOND;
}

/**
 * Where the browser has put each word. A word that wraps, or that mixed directions pull apart,
 * gives several runs.
 * @param {HTMLElement} element
 */
function measureRuns(element) {
  const node = /** @type {Text} */ (element.firstChild);
  const { direction, lineHeight } = getComputedStyle(element);
  const { top } = element.getBoundingClientRect();
  const range = new Range();
  return wordsIn(node.data).flatMap(({ start, end }) => {
    /** @type {Run[]} */
    const runs = [];
    for (const { segment, index } of graphemesIn(node.data.slice(start, end))) {
      range.setStart(node, start + index);
      range.setEnd(node, start + index + segment.length);
      const { left, right, y, height } = range.getBoundingClientRect();
      const line = Math.floor((y + height / 2 - top) / Number.parseFloat(lineHeight));
      const run = runs.at(-1);
      if (run?.line === line && left < run.right + 2 && right > run.left - 2) {
        run.text += segment;
        if (right - left > 2) run.dir = left < run.left ? "rtl" : "ltr";
        run.left = Math.min(run.left, left);
        run.right = Math.max(run.right, right);
      } else {
        runs.push({ text: segment, line, left, right, dir: direction });
      }
    }
    return runs;
  });
}

/**
 * Fits a text, then gives each word an element of its own in the place where the browser set it.
 * The words can then move separately, with the wrapping and the reading order of plain text.
 * @param {Element} parent
 * @param {string} text
 * @param {import("./text.js").Fit & {name: string, className: string, dir?: string}} options
 *   `name` is the variable to blame for a text that cannot fit.
 * @returns {Block}
 */
export function typeset(parent, text, { name, className, dir, ...fit }) {
  const element = add(parent, className, text.trim());
  if (dir) element.dir = dir;
  setStyle(element, {
    position: "relative",
    flex: "none",
    "white-space": "pre-line",
    "text-spacing-trim": "space-all",
    "line-height": Math.max(leadingFor(text), element.matches(".display") ? 0 : 1.3),
  });
  const min = fit.min ?? READABLE_SIZE;
  // An unbroken text, such as a web address, wraps at `min`. Only too much text goes below it.
  fitText(element, { ...fit, min });
  if (element.matches(".truncated")) {
    element.classList.remove("truncated");
    fitText(element, { ...fit, max: min, min: READABLE_SIZE });
  }
  if (element.matches(".truncated")) {
    throw new Error(`${name}: is too long to fit. Shorten it, or use fewer line breaks.`);
  }

  const runs = measureRuns(element);
  const left = d3.min(runs, (run) => run.left) ?? 0;
  const right = d3.max(runs, (run) => run.right) ?? 0;
  const { height } = element.getBoundingClientRect();
  const lineHeight = Number.parseFloat(getComputedStyle(element).lineHeight);
  element.replaceChildren();
  setStyle(element, { width: `${Math.ceil(right - left)}px`, height: `${height}px` });
  const words = runs.map((run) => {
    const word = add(element, "", run.text);
    word.dir = run.dir;
    setStyle(word, { "white-space": "pre" });
    place(word, { left: run.left - left, top: run.line * lineHeight });
    return { element: word, line: run.line };
  });
  return { element, words };
}

/**
 * Lifts a word out of a slot that runs under its line.
 * @param {HTMLElement} element
 * @param {number} shown From 0 to 1.
 */
export function rise(element, shown) {
  const sunk = (1 - shown) * 125;
  setStyle(element, {
    visibility: shown > 0 ? "inherit" : "hidden",
    translate: `0 ${sunk}%`,
    "clip-path": shown < 1 ? `inset(-50% -1em ${sunk - 10}% -1em)` : "none",
  });
}

/**
 * Lifts a block's words one after another. The last starts within `spread` seconds of the first.
 * @param {Block | undefined} block
 * @param {number} seconds Since the first word started.
 * @param {number} [spread]
 */
export function riseInTurn(block, seconds, spread = 0.5) {
  block?.words.forEach(({ element }, index, words) => {
    const start = index * Math.min(0.08, spread / words.length);
    rise(element, progress(seconds, start, 0.65, easeSettle));
  });
}

/** A fast start and a long landing. */
export const easeSettle = d3.easePolyOut.exponent(4);
