import { addLogo } from "/@starter/brand.js";
import {
  add,
  byAspect,
  clamp,
  d3,
  defineTemplate,
  inset,
  place,
  progress,
  safeArea,
  schedule,
  setStyle,
} from "/@starter/kit.js";
import { directionOf, easeSettle, readingTime, riseInTurn, typeset } from "/@starter/typeset.js";

/** @typedef {{name: string, role?: string, side?: "left" | "right", logo?: string}} Vars */

const SIZES = byAspect({
  landscape: { name: 64, role: 34, width: 1240, lift: 40 },
  portrait: { name: 64, role: 36, width: safeArea.width, lift: 40 },
  square: { name: 56, role: 30, width: safeArea.width, lift: 24 },
});
const PADDING = 36;
const ROLLER_WIDTH = SIZES.name * 1.1 + 44;
const easeRoll = d3.easePolyInOut.exponent(3.5);

defineTemplate(async (/** @type {Vars} */ vars) => {
  const fromRight = vars.side ? vars.side === "right" : directionOf(vars.name) === "rtl";
  const stage = place(add(document.body, "stage"), inset(safeArea, { bottom: SIZES.lift }));
  stage.dir = fromRight ? "rtl" : "ltr";
  setStyle(stage, { "--padding": `${PADDING}px` });
  const strap = add(stage, "strap");
  const plate = add(strap, "plate");
  const roller = add(strap, "roller");
  const logo = vars.logo && (await addLogo(plate, vars.logo, { width: 180, height: SIZES.name }));
  const width = SIZES.width - ROLLER_WIDTH - 2 * PADDING;
  const name = typeset(plate, vars.name, {
    name: "name",
    className: "display title",
    width: width - (logo ? logo.offsetWidth + PADDING : 0),
    height: 120,
    max: SIZES.name,
    min: 36,
  });
  const slot = add(stage, "slot");
  const tab = add(slot, "tab");
  if (vars.role?.trim()) {
    typeset(tab, vars.role, {
      name: "role",
      className: "role",
      width,
      height: 96,
      max: SIZES.role,
      min: 26,
    });
  }
  setStyle(plate, { "min-width": `${tab.offsetWidth}px` });
  const { offsetWidth: length, offsetHeight: height } = plate;
  setStyle(roller, { width: `${ROLLER_WIDTH}px` });

  // The exit ends before the video does, so that the last frame is clear.
  const clock = schedule({
    intro: 1.4,
    action: clamp(readingTime(vars.name, vars.role) + 1, 2.5, 10),
    hold: 1.1,
  });
  return (seconds) => {
    const { intro, hold } = clock(seconds);
    const popped =
      progress(intro, 0, 0.35, d3.easeBackOut) - progress(hold, 0.62, 0.25, d3.easeCubicIn);
    const unrolled = progress(intro, 0.12, 0.8, easeRoll) - progress(hold, 0.12, 0.6, easeRoll);
    const docked = progress(intro, 0.7, 0.45) - progress(hold, 0, 0.25);
    const dropped = progress(intro, 0.8, 0.6, easeSettle) - progress(hold, 0, 0.28, d3.easeCubicIn);

    // The roller is a disc while it travels, and squares up into the plate's end as it stops.
    const behind = length * (1 - unrolled);
    const round = (ROLLER_WIDTH / 2) * (1 - docked);
    setStyle(roller, {
      translate: `${fromRight ? behind : -behind}px 0`,
      scale: popped,
      height: `${d3.interpolateNumber(ROLLER_WIDTH, height)(clamp(unrolled * 8, 0, 1))}px`,
      "border-radius": `${round}px`,
      "border-start-end-radius": `${d3.interpolateNumber(ROLLER_WIDTH / 2, ROLLER_WIDTH)(docked)}px`,
    });
    // The plate runs on under the roller to its middle, so that no footage shows between them.
    const under = round * clamp(unrolled * 8, 0, 1);
    setStyle(plate, {
      "clip-path": fromRight
        ? `inset(0 0 0 ${behind - under}px)`
        : `inset(0 ${behind - under}px 0 0)`,
      "box-shadow": `${fromRight ? -under : under}px 0 var(--background)`,
      visibility: unrolled > 0 ? "visible" : "hidden",
    });
    riseInTurn(name, intro - 0.35, 0.3);
    setStyle(tab, { translate: `0 ${(dropped - 1) * 101}%` });
  };
});
