import { addSvg, d3, place, progress, setAttributes } from "/@starter/kit.js";

/** @import { Box } from "/@starter/layout.js" */

const CROSS_ARM = 15;

/**
 * A draughtsman's lines: four rules that close in on a box, and the circles and diagonals from
 * which the mark seems to be constructed.
 * @param {Box} mark Where the mark first appears.
 */
export function addGuides(mark) {
  const { width, height } = htmlVideo;
  const svg = place(addSvg(document.body, "svg", { class: "guides" }), {
    left: 0,
    top: 0,
    width,
    height,
  });
  document.body.prepend(svg);
  const construction = addSvg(svg, "g", {
    transform: `translate(${mark.left + mark.width / 2} ${mark.top + mark.height / 2})`,
  });
  const corner = Math.hypot(mark.width, mark.height) / 2;
  const circles = [Math.min(mark.width, mark.height) / 2, corner, corner * Math.SQRT2].map(
    (r, index) =>
      addSvg(construction, "circle", {
        r,
        transform: `rotate(${index * 120 - 90})`,
        class: index === 1 ? "lit" : "",
      }),
  );
  const diagonals = d3.cross([-1.6, 1.6], [-1.6, 1.6], (x, y) =>
    addSvg(construction, "line", { x2: x * mark.width, y2: y * mark.height }),
  );
  const strokes = [...circles, ...diagonals];
  for (const stroke of strokes) setAttributes(stroke, { pathLength: 1, "stroke-dasharray": "1 2" });
  const rules = addSvg(svg, "path", { class: "rules" });
  const crosses = addSvg(svg, "path", { class: "lit crosses" });

  /**
   * @param {number} seconds
   * @param {Box} box What the rules enclose.
   * @param {number} cleared How far the construction has faded, from 0 to 1.
   */
  return (seconds, box, cleared) => {
    const xs = [box.left, box.left + box.width];
    const ys = [box.top, box.top + box.height];
    const lines = [...xs.map((x) => `M${x} 0V${height}`), ...ys.map((y) => `M0 ${y}H${width}`)];
    const arms = d3.cross(
      xs,
      ys,
      (x, y) => `M${x - CROSS_ARM} ${y}h${2 * CROSS_ARM}M${x} ${y - CROSS_ARM}v${2 * CROSS_ARM}`,
    );
    setAttributes(rules, { d: lines.join("") });
    setAttributes(crosses, { d: arms.join("") });
    setAttributes(construction, {
      "stroke-opacity": 1 - cleared,
      display: cleared < 1 ? "inline" : "none",
    });
    for (const [index, stroke] of strokes.entries()) {
      const drawn = progress(seconds, 0.15 + index * 0.06, 0.8, d3.easeCubicInOut);
      setAttributes(stroke, { "stroke-dashoffset": 1 - drawn });
    }
  };
}
