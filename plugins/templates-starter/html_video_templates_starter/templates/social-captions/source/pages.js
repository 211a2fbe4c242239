import { d3 } from "/@starter/kit.js";
import { columnsIn } from "/@starter/text-width.js";

/**
 * @import { Word } from "./words.js"
 * @typedef {{words: Word[], start: number, end: number}} Page The words on screen at one time.
 */

/** A silence this long starts a new page, and a page stays this long into one. */
const PAUSE_SECONDS = 0.7;
const SENTENCE_END = /[.!?…。！？؟।]["'\p{Pe}\p{Pf}]*$/u;
const CLAUSE_END = /[,;:，、；：،]$/;

/** @param {Word} word */
const widthOf = (word) => columnsIn(word.space + word.text);

/** @param {Word[]} words */
function splitSentences(words) {
  let sentence = 0;
  const groups = d3.group(words, (word, index) => {
    const last = words[index - 1];
    const follows = last && word.start - last.end < PAUSE_SECONDS && !SENTENCE_END.test(last.text);
    // A word that was given no time stays with the next, so that it is seen.
    const staysJoined = last?.start === word.start || (follows && !word.opensPhrase);
    return staysJoined ? sentence : ++sentence;
  });
  return [...groups.values()];
}

/**
 * Cuts a sentence that is too long for one page at its commas, leaving no very short part.
 * @param {Word[]} words
 * @param {number} columns
 */
function splitClauses(words, columns) {
  const ends = d3.cumsum(words, widthOf);
  const total = ends[words.length - 1];
  let cut = 0;
  const clauses = d3.group(words, (_, index) => {
    const end = ends[index - 1];
    const mayCut = total > columns && Math.min(end - cut, total - end) > columns / 3;
    if (mayCut && CLAUSE_END.test(words[index - 1].text)) cut = end;
    return cut;
  });
  return [...clauses.values()];
}

/**
 * Cuts a clause into parts of like length, so that no word is left alone at its end.
 * @param {Word[]} words
 * @param {number} columns
 */
function splitEvenly(words, columns) {
  const ends = d3.cumsum(words, widthOf);
  const total = ends[words.length - 1];
  const share = total / Math.ceil(total / columns);
  const parts = d3.group(words, (word, index) =>
    Math.floor((ends[index] - widthOf(word) / 2) / share),
  );
  return [...parts.values()];
}

/**
 * @param {Word[]} words
 * @param {number} columns About how many letters a page holds.
 * @returns {Page[]}
 */
export function paginate(words, columns) {
  const groups = splitSentences(words)
    .flatMap((sentence) => splitClauses(sentence, columns))
    .flatMap((clause) => splitEvenly(clause, columns));
  return groups.map((own, index) => ({
    words: own,
    start: own[0].start,
    end: Math.min(
      own[own.length - 1].end + PAUSE_SECONDS,
      groups[index + 1]?.[0].start ?? Infinity,
    ),
  }));
}
