import { addSvg, clamp, d3, place, setAttributes, setStyle, theme } from "/@starter/kit.js";

/** @import { Slice } from "./slices.js" */

/** The hole's share of the diameter. */
export const HOLE = 0.64;
/** How far a featured slice stands out, as a share of the radius. */
const LIFT = 0.06;
const SEAM = 5;
const TURN = 2 * Math.PI;

/**
 * A ring that fills clockwise from the top.
 * @param {import("/@starter/layout.js").Box} box
 * @param {Slice[]} slices
 * @param {Slice} [featured]
 */
export function addRing(box, slices, featured) {
  const radius = box.width / 2;
  const innerRadius = radius * HOLE;
  const outerRadius = featured ? radius * (1 - LIFT) : radius;
  const svg = place(addSvg(document.body, "svg"), box);
  setAttributes(svg, { viewBox: `${-radius} ${-radius} ${box.width} ${box.width}` });
  const track = addSvg(svg, "circle", {
    r: (innerRadius + outerRadius) / 2,
    fill: "none",
    stroke: theme.rule,
    "stroke-width": outerRadius - innerRadius,
  });
  const paths = slices.map((slice) => addSvg(svg, "path", { fill: slice.color }));
  const arc = d3.arc().cornerRadius(7).padRadius(radius);

  /** @type {(shown: number, swept: number, lifted: number) => void} */
  return (shown, swept, lifted) => {
    setStyle(track, { opacity: shown * clamp((1 - swept) * 12, 0, 1) });
    for (const [index, slice] of slices.entries()) {
      const share = clamp(swept - slice.start, 0, slice.share);
      const outline = arc({
        innerRadius,
        outerRadius: outerRadius + (slice === featured ? radius * LIFT * lifted : 0),
        startAngle: slice.start * TURN,
        endAngle: (slice.start + share) * TURN,
        // A full seam would swallow a thin slice.
        padAngle: Math.min(SEAM / radius, (share * TURN) / 4),
      });
      setAttributes(paths[index], { d: share > 0 ? (outline ?? "") : "" });
    }
  };
}
