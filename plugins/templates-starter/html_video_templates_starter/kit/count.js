import { d3 } from "./d3.js";
import { add, setText } from "./dom.js";
import { MINUS, numberFormat } from "./format.js";
import { widestText } from "./text.js";

/**
 * A large number that counts between its prefix and suffix. Until it is first drawn it shows its
 * widest state, so that it can be fitted.
 * @param {HTMLElement} parent
 * @param {number} from
 * @param {number} to
 * @param {import("./format.js").NumberStyle} style
 */
export function addCount(parent, from, to, style) {
  const format = numberFormat([from, to], { ...style, prefix: "", suffix: "" });
  const element = add(parent, "counting display figure");
  const addAffix = (text = "") =>
    add(element, text.trim().length > 2 ? "affix unit" : "affix", text);
  const sign = add(element, "figure", "");
  addAffix(style.prefix);
  const digits = add(element, "figure", "");
  addAffix(style.suffix);

  /** @param {string} text */
  function write(text) {
    const signLength = text.indexOf(MINUS) + 1;
    setText(sign, text.slice(0, signLength));
    setText(digits, text.slice(signLength));
  }
  const valueAt = d3.interpolateNumber(from, to);
  // A compact number can be widest on the way: 999.9K comes before 1.2M.
  const states = d3.quantize((share) => format(valueAt(share)), 25);
  write(d3.greatest(states, (text) => widestText([text], "display figure", 100)) ?? "");
  return {
    element,
    valueAt,
    /** @param {number} share From 0 to 1. */
    draw: (share) => write(format(valueAt(share))),
  };
}
