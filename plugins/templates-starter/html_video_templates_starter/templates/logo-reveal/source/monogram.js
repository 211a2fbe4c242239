import { onAccent } from "/@starter/brand.js";
import { locale } from "/@starter/format.js";
import { add, setStyle, widestText } from "/@starter/kit.js";
import { graphemesIn, wordsIn } from "/@starter/word-breaks.js";

/**
 * Up to two initials. Scripts with no capitals do not abbreviate that way, and get one character.
 * @param {string} name
 */
function initialsOf(name) {
  const initials = wordsIn(name).flatMap(({ start, end }) => {
    const letter = graphemesIn(name.slice(start, end)).find(({ segment }) =>
      /[\p{L}\p{N}]/u.test(segment),
    );
    return letter?.segment.toLocaleUpperCase(locale) ?? [];
  });
  const pair = initials.slice(0, 2).join("");
  if (/^[\p{Lu}\p{M}]+$/u.test(pair)) return pair;
  return initials[0] ?? graphemesIn(name.trim())[0].segment;
}

/**
 * A tile in the accent colour that stands in for a logo.
 * @param {Element} parent
 * @param {{name: string, monogram?: string}} vars
 * @param {number} side
 */
export function addMonogram(parent, { name, monogram }, side) {
  const letters = monogram?.trim() || initialsOf(name);
  const element = add(parent, "monogram display", letters);
  const share = Math.min(0.56, 64 / widestText([letters], "display", 100));
  setStyle(element, {
    width: `${side}px`,
    height: `${side}px`,
    color: onAccent,
    "font-size": `${side * share}px`,
  });
  return element;
}
