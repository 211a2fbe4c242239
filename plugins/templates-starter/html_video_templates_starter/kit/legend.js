import { add, place, setStyle } from "./dom.js";
import { inset } from "./layout.js";
import { fitText, READABLE_SIZE } from "./text.js";

/**
 * Puts a colour key at the top of a box, and returns it with the room that is left.
 * @param {import("./layout.js").Box} box
 * @param {{text: string, color: string}[]} entries
 */
export function addLegend(box, entries) {
  const element = place(add(document.body, "legend"), { left: box.left, top: box.top });
  for (const { text, color } of entries) {
    const entry = add(element, "legend-entry");
    setStyle(entry, { "--swatch": color });
    add(entry, "", text);
  }
  fitText(element, {
    width: box.width,
    height: box.height * 0.3,
    max: 28,
    min: READABLE_SIZE,
    whole: true,
  });
  return { element, box: inset(box, { top: element.offsetHeight + 20 }) };
}
