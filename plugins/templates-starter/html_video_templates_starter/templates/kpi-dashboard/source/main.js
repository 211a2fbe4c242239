import { followDirection } from "/@starter/direction.js";
import {
  add,
  addPanel,
  defineTemplate,
  labelTexts,
  progress,
  schedule,
  staggered,
} from "/@starter/kit.js";
import { layOutBoard } from "./board.js";
import { addCard } from "./card.js";

/**
 * @import { NumberStyle } from "/@starter/format.js"
 * @import { PanelVars } from "/@starter/panel.js"
 */

/**
 * @typedef {object} Metric
 * @property {string | number} label
 * @property {number | null} value
 * @property {number | null} [change]
 * @property {number | null} [previous]
 * @property {string | null} [prefix]
 * @property {string | null} [suffix]
 * @property {boolean | null} [lower_is_better]
 */

/**
 * @typedef {object} DashboardVars
 * @property {Metric[]} data
 * @property {string} [comparison]
 * @property {string} points_label
 * @typedef {DashboardVars & PanelVars & NumberStyle} Vars
 */

defineTemplate(async (/** @type {Vars} */ vars) => {
  const panel = await addPanel(vars);
  const board = add(document.body, "board");
  const labels = labelTexts(vars.data.map((metric) => metric.label));
  followDirection(board, labels);
  const cards = vars.data.map((metric, index) => addCard(board, metric, labels[index], vars));
  layOutBoard(board, cards, panel.box);

  const momentAt = schedule({
    intro: 0.6,
    action: 1.8 + cards.length * 0.2,
    hold: 2 + cards.length * 0.55,
    maxAction: 4.5,
  });
  return (seconds) => {
    const { intro, action } = momentAt(seconds);
    panel.draw(intro);
    for (const [index, card] of cards.entries()) {
      card.draw(progress(intro, 0.25 + index * 0.1, 0.7), staggered(action, index, cards.length));
    }
  };
});
