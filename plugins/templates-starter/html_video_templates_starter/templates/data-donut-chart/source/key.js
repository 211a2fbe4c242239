import { followDirection } from "/@starter/direction.js";
import { add, place, progress, reveal, setStyle } from "/@starter/kit.js";

/**
 * A table with a line for each slice: its colour, label and figures.
 * @param {import("./slices.js").Slice[]} slices
 */
export function addKey(slices) {
  const element = add(document.body, "key placed");
  followDirection(
    element,
    slices.map((slice) => slice.text),
  );
  setStyle(element, { "--figures": slices[0].figures.length });
  const lines = slices.map(({ text, color, figures }) => {
    const line = add(element, "key-line");
    setStyle(add(line, "swatch"), { background: color });
    add(line, "key-label", text);
    for (const [index, figure] of figures.entries()) {
      add(line, index === figures.length - 1 ? "figure display" : "figure muted", figure);
    }
    return line;
  });

  return {
    element,
    /**
     * Sets the key at a size, with as much air between its lines as the room allows.
     * @param {{width: number, height: number}} room
     * @param {number} size
     * @returns {boolean} Whether it fits.
     */
    fit({ width, height }, size) {
      setStyle(place(element, { width }), { "font-size": `${size}px`, "--air": "0px" });
      const air = Math.min(size * 0.62, (height - element.offsetHeight) / lines.length / 2);
      setStyle(element, { "--air": `${air}px` });
      return air >= (size - 14) * 0.45 && element.scrollWidth <= Math.ceil(width);
    },
    /** @param {(index: number) => number} secondsIn How long a slice has been on its way. */
    draw(secondsIn) {
      for (const [index, line] of lines.entries()) {
        reveal(line, progress(secondsIn(index), 0, 0.6), 16);
      }
    },
  };
}
