import { locale } from "./format.js";

/** @typedef {{start: number, end: number}} Span Offsets into a text. */

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Emoji_Presentation}]/u;
const OPENS = /^[\p{Ps}\p{Pi}]+$/u;
const PUNCTUATION = /^\p{P}+$/u;
const BREAKING_SPACE = /^[^\S\u00a0\u202f]+$/;

const words = new Intl.Segmenter(locale, { granularity: "word" });
const graphemes = new Intl.Segmenter(locale, { granularity: "grapheme" });

/**
 * The characters as a reader counts them: an accented letter or a flag is one.
 * @param {string} text
 */
export const graphemesIn = (text) => Array.from(graphemes.segment(text));

/**
 * The words of a text, each with its punctuation, also in scripts that are written without spaces.
 * @param {string} text
 */
export function wordsIn(text) {
  /** @type {Span[]} */
  const spans = [];
  for (const { segment, index } of words.segment(text)) {
    if (BREAKING_SPACE.test(segment)) continue;
    const end = index + segment.length;
    const last = spans.at(-1);
    if (last && belongsTo(text.slice(last.start, last.end), segment, last.end === index)) {
      last.end = end;
    } else {
      spans.push({ start: index, end });
    }
  }
  return spans;
}

/** @type {(word: string, next: string, touching: boolean) => boolean} */
function belongsTo(word, next, touching) {
  // French sets a space inside its guillemets and before some marks.
  if (!touching) return word === "«" || /^[!?:;»]$/.test(next);
  if (OPENS.test(word) || (PUNCTUATION.test(next) && !OPENS.test(next))) return true;
  return !UNSPACED.test(word + next);
}
