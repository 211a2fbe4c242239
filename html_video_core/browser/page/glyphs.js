// Finds shown characters that no font has, which would be drawn as boxes.

import { onContent } from "./dom.js";
import { replaceMethod, report } from "./natives.js";
import { participants } from "./timeline.js";

const BEYOND_LATIN = /[^\0-\u017f\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}]/gu;
const NEVER_SHOWN = new Set(["script", "style", "title", "noscript"]);
const UNASSIGNED = "\u0378";
const SAMPLE_SIZE = 32;

export function checkGlyphs() {
  const realFillText = OffscreenCanvasRenderingContext2D.prototype.fillText;
  /** @type {Set<Node>} Kept until they are shown. */
  const unseenTexts = new Set();
  /** @type {Map<string, string>} Text drawn on canvases, by font family. */
  const drawnTexts = new Map();
  /** @type {Set<string>} */
  const checked = new Set();
  /** @type {OffscreenCanvasRenderingContext2D | undefined} */
  let pen;

  onContent((added) => {
    if (!added.textContent?.match(BEYOND_LATIN)) return;
    const walker = document.createTreeWalker(added, NodeFilter.SHOW_TEXT);
    for (
      let node = added instanceof Text ? added : walker.nextNode();
      node;
      node = walker.nextNode()
    ) {
      if (
        node.textContent?.match(BEYOND_LATIN) &&
        !NEVER_SHOWN.has(node.parentElement?.localName ?? "")
      )
        unseenTexts.add(node);
    }
  });
  for (const name of ["fillText", "strokeText"]) {
    replaceMethod(CanvasRenderingContext2D.prototype, name, (original, self, args) => {
      const unusual = String(args[0]).match(BEYOND_LATIN)?.join("");
      if (unusual) {
        const family = self.font.replace(/^.*?px(\/\S+)? /, "");
        drawnTexts.set(family, (drawnTexts.get(family) ?? "") + unusual);
      }
      return original.apply(self, args);
    });
  }

  /** @param {string} character @param {string} family */
  function isBox(character, family) {
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (
      pen ??
        new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext("2d", { willReadFrequently: true })
    );
    pen = canvas;
    canvas.font = `24px ${family}`;
    if (canvas.measureText(character).width !== canvas.measureText(UNASSIGNED).width) return false;
    const [drawn, box] = [character, UNASSIGNED].map((text) => {
      canvas.clearRect(0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
      realFillText.call(canvas, text, 2, 26);
      return canvas.getImageData(0, 0, SAMPLE_SIZE, SAMPLE_SIZE).data.join();
    });
    return drawn === box;
  }

  /** @param {string} text @param {string} family */
  function check(text, family) {
    const fresh = [...new Set(text.match(BEYOND_LATIN))].filter(
      (character) => !checked.has(character + family),
    );
    for (const character of fresh) checked.add(character + family);
    const boxes = fresh.filter((character) => isBox(character, family));
    if (boxes.length) report({ kind: "glyphs", characters: boxes.slice(0, 8), family });
  }

  participants.push({
    present({ isCaptured }) {
      for (const node of unseenTexts) {
        const parent =
          node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host;
        const isShown = isCaptured && parent?.checkVisibility({ visibilityProperty: true });
        if (parent && isShown) check(node.textContent ?? "", getComputedStyle(parent).fontFamily);
        if (isShown || !node.isConnected) unseenTexts.delete(node);
      }
      for (const [family, text] of drawnTexts) check(text, family);
      drawnTexts.clear();
    },
  });
}
