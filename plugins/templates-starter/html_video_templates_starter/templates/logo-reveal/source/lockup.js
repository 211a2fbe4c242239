import { addLogo } from "/@starter/brand.js";
import { add, byAspect, inset, place, safeArea } from "/@starter/kit.js";
import { directionOf, typeset } from "/@starter/typeset.js";
import { addMonogram } from "./monogram.js";

/** The space between the lockup and the rules around it. */
export const CLEARANCE = byAspect({ landscape: 88, portrait: 64, square: 60 });

const SIZES = byAspect({
  landscape: { mark: 300, logoWidth: 1000, name: 156, tagline: 46 },
  portrait: { mark: 380, logoWidth: 760, name: 136, tagline: 46 },
  square: { mark: 290, logoWidth: 720, name: 116, tagline: 38 },
});
/** A logo wider than this, for its height, goes above the name even in a wide frame. */
const WIDEST_BESIDE = 1.5;

/**
 * The mark, the name and the tagline, where they come to rest.
 * @param {import("./main.js").Vars} vars
 */
export async function addLockup(vars) {
  const room = inset(safeArea, {
    top: CLEARANCE,
    right: CLEARANCE,
    bottom: CLEARANCE,
    left: CLEARANCE,
  });
  const element = add(place(add(document.body, "stage"), room), "lockup");
  element.dir = directionOf(vars.name);
  const mark = vars.logo
    ? await addLogo(element, vars.logo, { width: SIZES.logoWidth, height: SIZES.mark })
    : addMonogram(element, vars, SIZES.mark);
  const beside =
    htmlVideo.width > htmlVideo.height &&
    vars.show_name &&
    mark.offsetWidth < mark.offsetHeight * WIDEST_BESIDE;
  element.classList.add(beside ? "beside" : "stacked");

  const words = add(element, "words");
  const width = beside ? room.width - mark.offsetWidth - CLEARANCE : room.width;
  const height = beside ? room.height * 0.7 : room.height - mark.offsetHeight - CLEARANCE;
  if (vars.show_name) {
    typeset(words, vars.name, {
      name: "name",
      className: "display title",
      width,
      height: height * 0.62,
      max: SIZES.name,
      min: 44,
    });
  }
  const tagline = vars.tagline?.trim()
    ? typeset(words, vars.tagline, {
        name: "tagline",
        className: "muted tagline",
        width,
        height: height * 0.3,
        max: SIZES.tagline,
        min: 28,
      })
    : undefined;
  /** The side of the mark that the words are on. @type {"left" | "right" | "bottom"} */
  let side = "bottom";
  if (beside) side = element.dir === "rtl" ? "left" : "right";
  return { element, mark, words, tagline, side };
}
