import {
  add,
  addFooter,
  byAspect,
  clamp,
  d3,
  defineTemplate,
  place,
  progress,
  reveal,
  schedule,
  setStyle,
} from "/@starter/kit.js";
import { directionOf, readingTime, riseInTurn, typeset } from "/@starter/typeset.js";
import { addCamera } from "./camera.js";
import { addLine, inSequence } from "./lines.js";
import { composePoster } from "./poster.js";
import { readWords } from "./words.js";

/** @typedef {{quote: string, emphasis: string[], author?: string, role?: string, logo?: string}} Vars */

const SIZES = byAspect({
  landscape: { author: 40, role: 30, mark: 84, width: 1560 },
  portrait: { author: 46, role: 34, mark: 110, width: Infinity },
  square: { author: 36, role: 28, mark: 80, width: Infinity },
});
const CREDIT_GAP = 36;

defineTemplate(async (/** @type {Vars} */ vars) => {
  const footer = await addFooter(vars);
  const { box } = footer;
  const width = Math.min(box.width, SIZES.width);
  const stack = place(add(document.body, "stack"), box);
  const poster = add(stack, "poster");
  poster.dir = directionOf(vars.quote);
  const mark = add(poster, "row ruled mark");
  add(mark, "", poster.dir === "rtl" ? "”" : "“");
  setStyle(mark, { height: `${SIZES.mark}px`, "font-size": `${SIZES.mark}px` });

  const credit = add(stack, "credit");
  /**
   * @param {"author" | "role"} name
   * @param {string} className
   */
  const addCredit = (name, className) =>
    vars[name]?.trim()
      ? typeset(credit, vars[name], { name, className, width, height: 84, max: SIZES[name] })
      : undefined;
  const author = addCredit("author", "author");
  const role = addCredit("role", "muted");
  setStyle(credit, { "padding-top": `${author || role ? CREDIT_GAP : 0}px` });

  const height = box.height - SIZES.mark - credit.offsetHeight;
  const layout = composePoster(readWords(vars.quote, vars.emphasis), { width, height });
  setStyle(poster, { width: `${layout.width}px` });
  const lines = layout.lines.map((line) => addLine(poster, line));
  const { cues, length: spoken, draw: drawLines } = inSequence(lines);
  const drawCamera = addCamera(
    poster,
    lines.map((line) => line.element),
    cues,
  );

  const clock = schedule({
    intro: 0.25,
    action: spoken,
    hold: clamp(2.4 + readingTime(vars.author, vars.role) / 2, 3, 6),
    maxAction: spoken * 1.5,
  });
  return (seconds) => {
    const { intro, action, hold } = clock(seconds);
    const said = action * spoken + Math.max(0, hold);
    drawLines(said);
    drawCamera(said, progress(hold, 0, 0.9, d3.easeCubicInOut));
    const opened = progress(intro, 0, 0.6);
    reveal(mark, opened, 0);
    setStyle(mark, { "--ruled": opened });
    riseInTurn(author, hold - 0.7, 0.2);
    riseInTurn(role, hold - 0.85, 0.2);
    footer.draw(hold);
  };
});
