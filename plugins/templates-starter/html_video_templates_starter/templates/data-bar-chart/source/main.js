import {
  add,
  addLegend,
  addPanel,
  clamp,
  defineTemplate,
  NO_VALUE,
  place,
  progress,
  reveal,
  schedule,
  setStyle,
  setText,
  settle,
  staggered,
} from "/@starter/kit.js";
import { readChart } from "./chart.js";
import { planChart } from "./plan.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} BarVars
 * @property {{label: string | number, value: number | null, series?: string | number | null}[]} data
 * @property {"auto" | "vertical" | "horizontal"} orientation
 * @property {"none" | "ascending" | "descending"} sort
 * @property {string | number} [highlight]
 * @typedef {BarVars & PanelVars & NumberStyle} Vars
 */

/**
 * A bar with its figure at the tip. Returns what grows it, from 0 to 1.
 * @param {HTMLElement} layer
 * @param {import("./chart.js").Bar} bar
 * @param {import("./plan.js").Plan} plan
 * @param {(value: number) => string} format
 */
function addBar(layer, bar, plan, format) {
  const side = (bar.value ?? 0) < 0 ? "negative" : "positive";
  const tone = bar.receding || bar.value === null ? "muted" : "";
  const shape = add(layer, `bar placed ${side}`);
  const figure = add(layer, `value display figure placed ${side} ${tone}`, "");
  setStyle(shape, { background: bar.color });
  setStyle(figure, { "font-size": `${plan.valueSize}px` });
  return (/** @type {number} */ share) => {
    const value = (bar.value ?? 0) * settle(share);
    const { box, tip } = plan.locate(bar, value);
    setStyle(shape, {
      left: `${box.left}px`,
      top: `${box.top}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    setStyle(figure, { left: `${tip.x}px`, top: `${tip.y}px`, opacity: progress(share, 0, 0.3) });
    setText(figure, bar.value === null ? NO_VALUE : format(value));
  };
}

defineTemplate(async (/** @type {Vars} */ vars) => {
  const chart = readChart(vars);
  const panel = await addPanel(vars);
  const legend = chart.key.length > 0 ? addLegend(panel.box, chart.key) : undefined;
  const plan = planChart((legend ?? panel).box, chart, vars);

  const layer = add(document.body, plan.className);
  const labels = chart.labels.map((text, group) => {
    const cell = place(add(layer, "label-cell"), plan.labelBoxes[group]);
    setStyle(add(cell, "label", text), { "font-size": `${plan.labelSize}px` });
    return cell;
  });
  const bars = chart.bars.map((bar) => addBar(layer, bar, plan, chart.format));
  const baselines = plan.baselines.map((box) => place(add(layer, "baseline"), box));

  const momentAt = schedule({
    intro: 0.7,
    action: clamp(1.6 + bars.length * 0.14, 2, 4),
    hold: clamp(2 + bars.length * 0.2, 2.5, 7),
    maxAction: 5,
  });
  return (seconds) => {
    const { intro, action } = momentAt(seconds);
    panel.draw(intro);
    if (legend) reveal(legend.element, progress(intro, 0.3, 0.7), 12);
    for (const line of baselines) setStyle(line, { "--drawn": progress(intro, 0.2, 0.9) });
    for (const [index, label] of labels.entries()) {
      reveal(label, progress(intro, 0.3 + (index / labels.length) * 0.6, 0.6), 12);
    }
    for (const [index, grow] of bars.entries()) grow(staggered(action, index, bars.length));
  };
});
