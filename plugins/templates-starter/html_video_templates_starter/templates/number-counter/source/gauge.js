import {
  add,
  clamp,
  fitText,
  numberFormat,
  READABLE_SIZE,
  reveal,
  setStyle,
} from "/@starter/kit.js";

const TICK = { pitch: 16, width: 6 };
const MIN_WIDTH = 640;

/**
 * A row of ticks that light up: to the end as the count runs, or to the value's share of a goal.
 * @param {HTMLElement} stack
 * @param {import("./main.js").Vars} vars
 * @param {number} countWidth
 */
export function addGauge(stack, vars, countWidth) {
  const width =
    Math.floor(Math.max(countWidth, MIN_WIDTH) / TICK.pitch - 0.5) * TICK.pitch + TICK.width;
  const { goal } = vars;
  const element = add(stack, "");
  setStyle(element, {
    width: `${width}px`,
    "--pitch": `${TICK.pitch}px`,
    "--tick": `${TICK.width}px`,
  });
  const gauge = add(element, "gauge");
  add(gauge, "ticks");
  const lit = add(gauge, "ticks lit");
  if (goal) {
    const ends = add(element, "gauge-ends muted");
    for (const end of [0, goal]) add(ends, "figure", numberFormat([end], vars)(end));
    fitText(ends, { width, height: 40, max: 30, min: READABLE_SIZE });
  }
  return {
    /** @type {(shown: number, counted: number, value: number) => void} */
    draw(shown, counted, value) {
      const filled = goal ? clamp(value / goal, 0, 1) : counted;
      reveal(element, shown);
      setStyle(lit, { width: `${filled * width}px` });
    },
  };
}
