export { addCount } from "./count.js";
export { d3 } from "./d3.js";
export { add, addSvg, place, setAttributes, setStyle, setText } from "./dom.js";
export { dateFormat, MINUS, NO_VALUE, numberFormat, tickFormat } from "./format.js";
export { byAspect, inset, safeArea } from "./layout.js";
export { addLegend } from "./legend.js";
export { addFooter, addPanel } from "./panel.js";
export { readSeries } from "./series.js";
export { labelTexts } from "./steps.js";
export { defineTemplate } from "./template.js";
export { fitText, fitTogether, READABLE_SIZE, sizesFrom, tallestText, widestText } from "./text.js";
export { legible, seriesColors, theme } from "./theme.js";
export {
  clamp,
  glide,
  momentsAround,
  progress,
  reveal,
  schedule,
  settle,
  staggered,
} from "./timing.js";
