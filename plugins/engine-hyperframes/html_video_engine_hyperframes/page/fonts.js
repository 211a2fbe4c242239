// Hyperframes supplies some families itself, and uses them in place of common system fonts, so a
// composition may name them with no @font-face.
(() => {
  /** @type {[string, number[], string?][]} A family, its weights, and those that it stands in for. */
  const SUPPLIED = [
    ["archivo black", [400]],
    [
      "eb garamond",
      [400, 700],
      "book antiqua,cambria,dejavu serif,garamond,georgia,liberation serif,palatino,palatino linotype,times,times new roman",
    ],
    ["ibm plex mono", [400, 700]],
    [
      "inter",
      [400, 700, 900],
      "arial,avenir,avenir next,calibri,candara,corbel,dejavu sans,geneva,helvetica,helvetica bold,helvetica neue,liberation sans,lucida grande,lucida sans,lucida sans unicode,noto sans,optima,sf pro,sf pro display,sf pro rounded,sf pro text,tahoma,trebuchet ms,verdana",
    ],
    [
      "jetbrains mono",
      [400, 700],
      "andale mono,consolas,courier,courier new,dejavu sans mono,liberation mono,lucida console,lucida sans typewriter,menlo,monaco,sf mono",
    ],
    ["lato", [400, 700, 900]],
    ["league gothic", [400], "bebas neue"],
    ["montserrat", [400, 700, 900], "arial black,din alternate,futura"],
    ["noto sans jp", [400, 700], "noto sans japanese"],
    ["nunito", [400, 700, 900]],
    ["open sans", [400, 700]],
    ["oswald", [400, 700]],
    ["outfit", [400, 700, 900]],
    ["playfair display", [400, 700, 900]],
    ["poppins", [400, 700, 900]],
    ["roboto", [400, 700, 900], "segoe ui"],
    ["source code pro", [400, 700]],
    ["space mono", [400, 700]],
  ];
  const GENERIC =
    /^((ui-)?(sans-serif|serif|monospace)|cursive|fantasy|emoji|math|fangsong|system-ui|-apple-system|blinkmacsystemfont)$/;
  const BROWSER_DEFAULTS = ['"Times New Roman"', "monospace"];

  /** @param {string} stack */
  const namesIn = (stack) => stack.split(",").map((name) => name.replace(/["']/g, "").trim());

  /** A face is fetched only if text uses it. @param {string} name @returns {boolean} It is now declared. */
  function supply(name) {
    const key = name.toLowerCase();
    if ([...document.fonts].some(({ family }) => namesIn(family)[0].toLowerCase() === key))
      return true;
    const found = SUPPLIED.find(
      ([own, , others]) => own === key || others?.split(",").includes(key),
    );
    if (!found) return false;
    const id = found[0].replaceAll(" ", "-");
    for (const weight of found[1]) {
      const url = `https://cdn.jsdelivr.net/npm/@fontsource/${id}@5/files/${id}-latin-${weight}-normal.woff2`;
      document.fonts.add(new FontFace(name, `url(${url})`, { weight: String(weight) }));
    }
    return true;
  }

  /** @param {string} name */
  function isInstalled(name) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d")
    );
    const [first, second] = ["serif", "monospace"].map((fallback) => {
      pen.font = `40px "${name}", ${fallback}`;
      return pen.measureText("Wil 10").width;
    });
    return first === second;
  }

  addEventListener("hyperframes-mounted", () => {
    /** @type {NodeListOf<HTMLElement>} */
    const elements = document.querySelectorAll("body, body *");
    const byStack = Map.groupBy(elements, (element) => getComputedStyle(element).fontFamily);
    for (const [stack, users] of byStack) {
      if (!stack || BROWSER_DEFAULTS.includes(stack)) continue;
      const names = namesIn(stack);
      const [isDeclared] = names.map(supply);
      if (GENERIC.test(names[0].toLowerCase())) {
        supply("Inter");
        for (const { style } of users) style.fontFamily = `Inter, ${stack}`;
      } else if (
        !isDeclared &&
        !isInstalled(names[0]) &&
        users.some((each) => each.textContent?.trim())
      ) {
        throw new Error(
          `The font "${names[0]}" is not declared or installed, and the hyperframes engine does not ` +
            "look it up in Google Fonts. Add its @font-face, or a <link> to its stylesheet.",
        );
      }
    }
  });
})();
