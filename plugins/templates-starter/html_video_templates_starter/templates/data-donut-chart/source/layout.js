import { byAspect, d3, place, sizesFrom } from "/@starter/kit.js";

const { maxText, gap, keyWidths, arrangements } = byAspect({
  landscape: { maxText: 40, gap: 130, keyWidths: [760, 1100], arrangements: ["beside"] },
  portrait: { maxText: 36, gap: 56, keyWidths: [Infinity], arrangements: ["below"] },
  square: { maxText: 28, gap: 44, keyWidths: [Infinity], arrangements: ["beside", "below"] },
});
const MAX_DIAMETER = 740;
const MIN_DIAMETER = 300;

/**
 * Shares a box between the ring and its key, keeping both as large as they can be together.
 * @param {import("/@starter/layout.js").Box} box
 * @param {ReturnType<typeof import("./key.js").addKey>} key
 * @returns {import("/@starter/layout.js").Box} The ring's square.
 */
export function layOut(box, key) {
  const diameters = d3.range(
    Math.min(box.width, box.height * 0.95, MAX_DIAMETER),
    MIN_DIAMETER,
    -30,
  );
  const options = d3.cross(arrangements, diameters).flatMap(([arrangement, diameter]) =>
    d3.cross(keyWidths, sizesFrom(maxText), (keyWidth, size) => {
      const beside = arrangement === "beside";
      const width = Math.min(keyWidth, box.width - (beside ? diameter + gap : 0));
      const height = box.height - (beside ? 0 : diameter + gap);
      return { beside, diameter, size, width, height };
    }),
  );
  const best = d3
    .sort(options, ({ diameter, size }) => -diameter * size)
    .find((option) => option.width > 0 && key.fit(option, option.size));
  if (!best) {
    throw new Error(
      "data: the labels do not fit this frame at a readable size. Shorten them, or lower max_slices.",
    );
  }

  const { beside, diameter, width } = best;
  const height = key.element.offsetHeight;
  const left = box.left + (box.width - diameter - (beside ? gap + width : 0)) / 2;
  const top = box.top + (box.height - diameter - (beside ? 0 : gap + height)) / 2;
  place(
    key.element,
    beside
      ? { left: left + diameter + gap, top: top + (diameter - height) / 2 }
      : { left: box.left, top: top + diameter + gap },
  );
  return { left, top, width: diameter, height: diameter };
}
