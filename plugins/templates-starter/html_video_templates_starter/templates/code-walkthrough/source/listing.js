import { add, clamp, d3, legible, progress, reveal, setStyle, theme } from "/@starter/kit.js";
import { columnsIn } from "/@starter/text-width.js";

/** @import { Token } from "./highlight.js" */

/** @typedef {{from: number, to: number}} LineRange Counted from 1, with both ends. */

export const MIN_FONT_SIZE = 24;
const MAX_FONT_SIZE = 56;
/** A listing that must scroll gains nothing from shrinking below this. */
const SCROLLING_FONT_SIZE = 30;
/** In ems, as are the line height and the padding above and below the code. */
const COLUMN_WIDTH = 0.6;
const LINE_HEIGHT = 1.55;
const PADDING = 1;
const TAB_SIZE = 4;
/** Taken by the margins and by the gap after the line numbers. */
const SPARE_COLUMNS = 6;

/** @param {Token[]} tokens */
const textOf = (tokens) =>
  tokens.map((token) => token.text.replaceAll("\t", " ".repeat(TAB_SIZE))).join("");

/**
 * The largest font size at which lines fit a width. A rare long line is left to wrap.
 * @param {Token[][]} lines
 * @param {number} width
 */
export function fontSizeAcross(lines, width) {
  const columns = d3.sort(lines.map((tokens) => columnsIn(textOf(tokens))));
  const usual = columns[Math.floor(columns.length * 0.97)];
  return width / ((usual + String(lines.length).length + SPARE_COLUMNS) * COLUMN_WIDTH);
}

/**
 * @param {Token[][]} lines
 * @param {{width: number, height: number}} room
 */
function chooseFontSize(lines, { width, height }) {
  const showingAll = height / (lines.length * LINE_HEIGHT + 2 * PADDING + 1);
  const down = showingAll >= MIN_FONT_SIZE ? showingAll : SCROLLING_FONT_SIZE;
  return Math.floor(
    clamp(Math.min(fontSizeAcross(lines, width), down), MIN_FONT_SIZE, MAX_FONT_SIZE),
  );
}

/** The theme's colours, with a little ink so that they also stand out from a highlighted line. */
function syntaxColors() {
  /** @param {string} color */
  const inked = (color) => d3.interpolateLab(legible(color), theme.ink)(0.14);
  const [keyword, number, string, type, name] = theme.palette.map(inked);
  return {
    "--keyword": keyword,
    "--number": number,
    "--string": string,
    "--type": type,
    "--name": name,
    "--quiet": legible(theme.neutral),
  };
}

/**
 * @param {HTMLElement} listing
 * @param {Token[]} tokens
 * @param {number} index
 */
function addLine(listing, tokens, index) {
  const element = add(listing, "line");
  add(element, "line-number figure", String(index + 1));
  const code = add(element, "line-code");
  // What wraps hangs a little further in than the line began.
  setStyle(code, { "--hang": `${clamp(textOf(tokens).search(/\S/), 0, 16) + 2}ch` });
  for (const { text, scope } of tokens) add(code, `token ${scope}`, text);
  return element;
}

/**
 * Numbered lines of code that scroll, and that can recede around a range.
 * @param {HTMLElement} parent
 * @param {Token[][]} lines
 * @param {{width: number, height: number}} room
 */
export function addListing(parent, lines, room) {
  const fontSize = chooseFontSize(lines, room);
  const padding = fontSize * PADDING;
  const lineHeight = Math.round(fontSize * LINE_HEIGHT);
  const element = add(parent, "listing");
  setStyle(element, {
    ...syntaxColors(),
    font: `${fontSize}px / ${lineHeight}px var(--code-font)`,
    padding: `${padding}px 0`,
    "tab-size": TAB_SIZE,
    "--number-width": `${String(lines.length).length}ch`,
  });
  const rows = lines.map((tokens, index) => addLine(element, tokens, index));
  const edges = [...rows.map((row) => row.offsetTop), element.offsetHeight - padding];
  const height = Math.min(element.offsetHeight, room.height);
  const furthest = element.offsetHeight - height;
  setStyle(add(parent, "listing-fade"), { "--fade": `${padding}px` });

  return {
    height,
    lineHeight,
    /**
     * Where to scroll to see a range's start and its end: one place, if it all fits.
     * @param {LineRange} range
     */
    scrollsFor({ from, to }) {
      const [first, last] = [edges[from - 1] - padding, edges[to] + padding - height];
      const scrolls = first < last ? [first, last] : [(first + last) / 2, (first + last) / 2];
      return scrolls.map((scroll) => clamp(scroll, 0, furthest));
    },
    /**
     * @param {number} intro Seconds.
     * @param {number} scroll Pixels.
     * @param {(line: number) => {lit: number, marked: number}} emphasisOf
     */
    draw(intro, scroll, emphasisOf) {
      setStyle(element, { translate: `0 ${-Math.round(scroll)}px` });
      for (const [index, row] of rows.entries()) {
        // Lines out of view are left as they are until they come into it.
        if (edges[index + 1] < scroll - lineHeight || edges[index] > scroll + height + 1) continue;
        const { lit, marked } = emphasisOf(index + 1);
        reveal(row, progress(intro, 0.35 + 0.7 * Math.min(1, edges[index] / height), 0.4), 10);
        setStyle(row, { "--lit": `${lit * 100}%`, "--marked": marked });
      }
    },
  };
}
