import { locale } from "./format.js";
import { applyTheme } from "./theme.js";

/** @typedef {(seconds: number) => void} Draw */

/**
 * Runs `build` once the theme and fonts are ready, then draws each frame with what it returns.
 * @template Vars
 * @param {(vars: Vars) => Promise<Draw>} build
 */
export function defineTemplate(build) {
  document.documentElement.lang = locale;
  htmlVideo.waitFor(
    applyTheme()
      .then(() => build(/** @type {Vars} */ (htmlVideo.vars)))
      .then((draw) => htmlVideo.onFrame(draw)),
  );
}
