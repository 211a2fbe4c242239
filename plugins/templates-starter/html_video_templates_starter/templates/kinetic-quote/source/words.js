import { locale } from "/@starter/format.js";
import { d3 } from "/@starter/kit.js";
import { wordsIn } from "/@starter/word-breaks.js";

/** @import { Span } from "/@starter/word-breaks.js" */

/**
 * @typedef {object} Word
 * @property {string} text
 * @property {"" | " " | "\n"} before What separates it from the previous word.
 * @property {boolean} stressed
 */

/**
 * Where a phrase stands as whole words. Failing that it may be inside a word, as it is behind an
 * Arabic prefix.
 * @param {string} quote
 * @param {string} phrase
 * @returns {Span[]}
 */
function occurrences(quote, phrase) {
  const literal = phrase
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const found = Array.from(quote.matchAll(new RegExp(literal, "giu")), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
  if (found.length === 0) {
    throw new Error(`emphasis: "${phrase}" is not in the quote. Spell it as the quote does.`);
  }
  const segments = new Intl.Segmenter(locale, { granularity: "word" }).segment(quote);
  const edges = new Set([...Array.from(segments, ({ index }) => index), quote.length]);
  const whole = found.filter(({ start, end }) => edges.has(start) && edges.has(end));
  return whole.length > 0 ? whole : found;
}

/**
 * @param {string} quote
 * @param {string[]} emphasis
 * @returns {Word[]}
 */
export function readWords(quote, emphasis) {
  const marked = emphasis.flatMap((phrase) => occurrences(quote, phrase));
  return d3.pairs([{ start: 0, end: 0 }, ...wordsIn(quote)], (previous, word) => {
    const gap = quote.slice(previous.end, word.start);
    return {
      text: quote.slice(word.start, word.end),
      before: gap.includes("\n") ? "\n" : gap ? " " : "",
      stressed: marked.some(({ start, end }) => start < word.end && end > word.start),
    };
  });
}
