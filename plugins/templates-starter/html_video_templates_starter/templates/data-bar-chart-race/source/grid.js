import { add, byAspect, d3, place, setStyle, tickFormat, widestText } from "/@starter/kit.js";

const TICK_SIZE = byAspect({ landscape: 22, portrait: 24, square: 22 });
export const GRID_LABEL_ROOM = TICK_SIZE + 14;

/**
 * Gridlines that slide as the scale grows, and cross-fade when it calls for other round numbers.
 * @param {import("/@starter/layout.js").Box} plot
 * @param {number[]} values
 * @param {import("/@starter/format.js").NumberStyle} style
 */
export function addGrid(plot, values, style) {
  const layer = place(add(document.body, "muted"), { left: 0, top: plot.top });
  setStyle(layer, { "font-size": `${TICK_SIZE}px` });
  const extreme = d3.max(values, Math.abs) ?? 0;
  const format = tickFormat(extreme, style);
  const labelWidth = widestText(d3.ticks(-extreme, extreme, 10).map(format), "figure", TICK_SIZE);
  const count = Math.min(4, plot.width / (labelWidth * 2.2));
  const wholeOnly = values.every(Number.isInteger);

  /**
   * @param {number} shown
   * @param {import("d3").ScaleLinear<number, number>} x
   * @param {{weight: number, domain: number[]}[]} moments
   */
  return (shown, x, moments) => {
    const votes = moments.flatMap(({ weight, domain: [low, high] }) =>
      d3.ticks(low, high, count).map((tick) => ({ tick, weight })),
    );
    const [low, high] = x.domain();
    const ticks = d3
      .rollups(
        votes,
        (own) => d3.sum(own, (vote) => vote.weight),
        (vote) => vote.tick,
      )
      .filter(([tick]) => tick >= low && tick <= high && (!wholeOnly || Number.isInteger(tick)));
    setStyle(layer, { opacity: shown });
    d3.select(layer)
      .selectChildren()
      .data(ticks, (entry) => /** @type {number[]} */ (entry)[0])
      .join((entering) =>
        entering.append(([tick]) => {
          const line = place(add(layer, "gridline"), { height: plot.height });
          add(line, "tick figure placed", format(tick));
          return line;
        }),
      )
      .each(function ([tick, weight]) {
        setStyle(/** @type {HTMLElement} */ (this), {
          left: `${x(tick)}px`,
          opacity: weight.toFixed(3),
        });
      });
  };
}
