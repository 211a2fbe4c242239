import { d3 } from "/@starter/kit.js";
import { columnsIn } from "/@starter/text-width.js";
import { wordsIn } from "/@starter/word-breaks.js";

/** @typedef {{text: string | number, start: number, end: number}} Row */

/**
 * @typedef {object} Word
 * @property {string} text
 * @property {string} space What parts it from the word before.
 * @property {number} start
 * @property {number} end
 * @property {boolean} opensPhrase
 */

/** Scripts that put no spaces between words, with their punctuation. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u3000-\u303f\uff00-\uff65]/u;

/**
 * A row's words, which share its time in proportion to their length.
 * @param {Row} row
 * @param {string} textBefore
 * @returns {Word[]}
 */
function timeWords(row, textBefore) {
  const phrase = String(row.text).trim();
  const pieces = wordsIn(phrase).map(({ start, end }, index, spans) => ({
    text: phrase.slice(start, end),
    space: spans[index - 1]?.end === start ? "" : " ",
  }));
  if (UNSPACED.test(textBefore.slice(-1)) && UNSPACED.test(pieces[0].text[0])) pieces[0].space = "";
  const edges = d3.cumsum([0, ...pieces.map(({ text }) => columnsIn(text) + 2)]);
  const timeAt = d3.scaleLinear([0, edges[pieces.length]], [row.start, row.end]);
  return pieces.map((piece, index) => ({
    ...piece,
    start: timeAt(edges[index]),
    end: timeAt(edges[index + 1]),
    opensPhrase: index === 0 && pieces.length > 2,
  }));
}

/**
 * Every word in the order in which it is spoken. A row that overlaps the next ends as that begins.
 * @param {Row[]} rows
 * @param {number} mediaSeconds Zero if there is no clip or sound.
 */
export function readWords(rows, mediaSeconds) {
  const sorted = d3.sort(rows, (row) => row.start);
  return sorted.flatMap((row, index) => {
    const { start, end } = row;
    /** @param {string} problem */
    const refusal = (problem) => new Error(`captions[${rows.indexOf(row)}]: ${problem}`);
    if (end < start) throw refusal(`ends at ${end}, before it starts at ${start}. Swap the times.`);
    if (mediaSeconds && start >= mediaSeconds) {
      const length = Number(mediaSeconds.toFixed(2));
      throw refusal(
        `starts at ${start} s, but the media lasts ${length} s. Give times in seconds, within it.`,
      );
    }
    const next = sorted[index + 1]?.start ?? Infinity;
    const textBefore = String(sorted[index - 1]?.text ?? "").trim();
    const words = timeWords({ ...row, end: Math.min(end, next) }, textBefore);
    // Transcribers give the odd short word no time at all, but a phrase would go unseen.
    if (next === start && words[0].opensPhrase) {
      throw refusal(`another row also starts at ${start}. Join them, or give each its own start.`);
    }
    return words;
  });
}
