import { d3, READABLE_SIZE, widestText } from "/@starter/kit.js";
import { leadingFor } from "/@starter/typeset.js";

/**
 * @typedef {import("./words.js").Word & {ems: number}} Word `ems` is its width.
 * @typedef {{text: string, stressed: boolean}} Phrase
 * @typedef {{phrases: Phrase[], size: number, height: number}} Line
 */

export const LINE_CLASS = "display line";
export const ENDS_CLAUSE = /[\p{Term}…—][\p{Pe}\p{Pf}"']*$/u;

/** How much larger than the longest line's type a short line's may be. */
const GROWTH = { plain: 1.8, stressed: 2.6 };
/** In ems, as in style.css: a slab's padding and extra height, and the gap between phrases. */
const SPACING = { slabSides: 0.44, slabHeight: 0.3, gap: 0.2 };
const LARGEST_TYPE = 260;
/** Stressed words are strongest on lines of their own, which is worth somewhat smaller type. */
const OWN_LINE_BONUS = 1.3;

/** @type {(words: Word[], divides: (previous: Word, word: Word) => boolean) => Word[][]} */
function splitWhere(words, divides) {
  const starts = d3
    .range(words.length)
    .filter((at) => at === 0 || divides(words[at - 1], words[at]));
  return starts.map((start, index) => words.slice(start, starts[index + 1]));
}

/** @type {(words: Word[]) => Word[][]} */
const phrasesOf = (words) =>
  splitWhere(words, (previous, word) => previous.stressed !== word.stressed);

/** @type {(words: Word[]) => string} */
const textOf = (words) =>
  words
    .map((word) => word.before + word.text)
    .join("")
    .trim();

/** @type {Map<string, number>} */
const measured = new Map();

/** @param {string} text */
function emsOf(text) {
  const ems = measured.get(text) ?? widestText([text], LINE_CLASS, 400) / 400;
  measured.set(text, ems);
  return ems;
}

/**
 * Breaks words into even lines of about `measure` ems: after punctuation where that is near, and
 * seldom inside a stressed phrase.
 * @param {Word[]} words
 * @param {number} measure
 * @returns {Word[][]}
 */
function breakLines(words, measure) {
  const reached = d3.cumsum(words, (word) => word.ems);
  const total = reached[words.length - 1];
  const count = Math.min(words.length, Math.round(total / measure));
  if (count <= 1) return [words];
  const costs = d3.pairs(words).map(([word, next], index) => {
    const unevenness = Math.abs(reached[index] - total / count) / measure;
    if (ENDS_CLAUSE.test(word.text)) return unevenness - 0.35;
    return unevenness + (word.stressed && next.stressed ? 0.4 : 0);
  });
  const end = d3.minIndex(costs) + 1;
  return [words.slice(0, end), ...breakLines(words.slice(end), measure)];
}

/**
 * Sizes each line to span one shared width, as large as the room allows.
 * @param {Word[][]} rows
 * @param {{width: number, height: number}} room
 * @param {number} leading
 */
function justify(rows, room, leading) {
  const lines = rows.map((row) => {
    const phrases = phrasesOf(row).map((words) => ({
      text: textOf(words),
      stressed: words[0].stressed,
    }));
    const slabs = phrases.filter((phrase) => phrase.stressed).length;
    return {
      phrases,
      ems:
        d3.sum(phrases, ({ text }) => emsOf(text) + SPACING.gap) -
        SPACING.gap +
        slabs * SPACING.slabSides,
      growth: slabs === phrases.length ? GROWTH.stressed : GROWTH.plain,
      leading: leading + (slabs ? SPACING.slabHeight : 0.04),
    };
  });
  const longest = d3.max(lines, (line) => line.ems) ?? 1;
  const shares = lines.map((line) => Math.min(longest / line.ems, line.growth));
  const unit = Math.min(
    room.width / longest,
    room.height / d3.sum(lines, (line, index) => line.leading * shares[index]),
    LARGEST_TYPE / Math.max(...shares),
  );
  return {
    width: unit * longest,
    lines: lines.map(({ phrases, ems, leading }, index) => {
      const size = shares[index] * unit;
      return { phrases, size, height: size * leading, covered: ems * size ** 2 };
    }),
  };
}

/**
 * Sets the quote like a wood-type poster, in which every line fills the width. It tries many line
 * lengths, and keeps the one whose type covers the most of the room.
 * @param {import("./words.js").Word[]} quoted
 * @param {{width: number, height: number}} room
 */
export function composePoster(quoted, room) {
  const words = quoted.map((word) => ({
    ...word,
    ems: emsOf(word.text) + (word.before ? SPACING.gap : 0),
  }));
  const quote = textOf(words);
  const verses = splitWhere(words, (_, word) => word.before === "\n");
  const arrangements = [{ groups: verses.flatMap(phrasesOf), bonus: OWN_LINE_BONUS }];
  // Phrases on one line are laid out one way, which would misorder a quote that reads both ways.
  const readsBothWays = /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(quote) && /\p{Cased}/u.test(quote);
  if (!readsBothWays) arrangements.push({ groups: verses, bonus: 1 });

  const drafts = d3.cross(arrangements, d3.range(14), ({ groups, bonus }, step) => {
    const rows = groups.flatMap((group) => breakLines(group, 4.5 * 1.16 ** step));
    const draft = justify(rows, room, leadingFor(quote));
    return { ...draft, score: bonus * d3.sum(draft.lines, (line) => line.covered) };
  });
  const poster = d3.greatest(
    drafts.filter(({ lines }) => lines.every((line) => line.size >= READABLE_SIZE)),
    (draft) => draft.score,
  );
  if (!poster) {
    throw new Error(
      "quote: cannot be set large enough to read. Use fewer line breaks or shorter words.",
    );
  }
  return poster;
}
