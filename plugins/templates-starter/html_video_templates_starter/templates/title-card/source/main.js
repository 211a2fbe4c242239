import { addLogo } from "/@starter/brand.js";
import {
  add,
  byAspect,
  clamp,
  defineTemplate,
  place,
  progress,
  reveal,
  schedule,
} from "/@starter/kit.js";
import { columnsIn } from "/@starter/text-width.js";
import { directionOf, readingTime, riseInTurn, typeset } from "/@starter/typeset.js";
import { addMosaic, roomBeside } from "./mosaic.js";

/** @typedef {{title: string, subtitle?: string, eyebrow?: string, logo?: string}} Vars */

const SIZES = byAspect({
  landscape: { eyebrow: 36, title: 164, subtitle: 44, logo: 60 },
  portrait: { eyebrow: 38, title: 168, subtitle: 44, logo: 60 },
  square: { eyebrow: 30, title: 124, subtitle: 36, logo: 48 },
});
/** Covers the gaps between the blocks. */
const BREATHING_ROOM = byAspect({ landscape: 240, portrait: 110, square: 110 });

defineTemplate(async (/** @type {Vars} */ vars) => {
  const dir = directionOf(vars.title);
  // A word or two would look lost at the usual size.
  const isShort = columnsIn(vars.title) <= 12;
  const drawMosaic = addMosaic(vars.title, dir);
  const box = roomBeside(dir);
  const column = place(add(document.body, "column"), box);
  column.dir = dir;

  /**
   * @param {"eyebrow" | "title" | "subtitle"} name
   * @param {string} className
   * @param {number} height
   */
  const addText = (name, className, height) =>
    vars[name]?.trim()
      ? typeset(column, vars[name], {
          name,
          className,
          width: box.width,
          height,
          max: SIZES[name] * (name === "title" && isShort ? 1.6 : 1),
          min: SIZES[name] * (name === "title" ? 0.3 : 0.7),
        })
      : undefined;
  const eyebrow = addText("eyebrow", "eyebrow", 84);
  const subtitle = addText("subtitle", "muted subtitle", box.height * 0.22);
  const logo = vars.logo && (await addLogo(column, vars.logo, { width: 260, height: SIZES.logo }));
  // The title takes the room that the others leave.
  const taken = Array.from(column.children).reduce((sum, part) => sum + part.clientHeight, 0);
  const title = addText("title", "display title", box.height - taken - BREATHING_ROOM);

  const clock = schedule({
    intro: 2.4,
    action: clamp(readingTime(vars.eyebrow, vars.title, vars.subtitle) * 0.7, 2, 10),
    hold: 0,
  });
  return (seconds) => {
    const { intro } = clock(seconds);
    drawMosaic(intro);
    riseInTurn(eyebrow, intro - 0.85, 0.2);
    riseInTurn(title, intro - 0.72);
    riseInTurn(subtitle, intro - 1.25, 0.3);
    if (logo) reveal(logo, progress(intro, 1.7, 0.7), 0);
  };
});
