/** Chinese, Japanese and Korean characters and emoji each take the room of two letters. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

/**
 * About how many Latin letters would take the same room as this text.
 * @param {string} text
 */
export function columnsIn(text) {
  return Array.from(text).length + (text.match(WIDE)?.length ?? 0);
}

/**
 * Narrows an element to its longest line, since wrapped text keeps its box's full width.
 * @param {HTMLElement} element
 */
export function shrinkToText(element) {
  const text = new Range();
  text.selectNodeContents(element);
  const width = Math.ceil(text.getBoundingClientRect().width) + 1;
  element.style.width = `${Math.min(width, element.offsetWidth)}px`;
}
