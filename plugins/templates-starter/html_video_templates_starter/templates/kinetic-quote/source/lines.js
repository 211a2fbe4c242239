import { onAccent } from "/@starter/brand.js";
import { add, d3, progress, setStyle } from "/@starter/kit.js";
import { easeSettle, readingTime, rise, typeset } from "/@starter/typeset.js";
import { ENDS_CLAUSE, LINE_CLASS } from "./poster.js";

/** Pauses, in seconds at the natural pace. */
const PAUSE = { word: 0.05, clause: 0.25, afterPlain: 0.08, beforeStress: 0.18, afterStress: 0.35 };

/**
 * Something that takes `length` seconds to say, drawn by the seconds since its cue.
 * @typedef {{length: number, draw: (seconds: number) => void}} Utterance
 */

/**
 * Says one thing after another.
 * @param {Utterance[]} parts
 * @returns {Utterance & {cues: number[]}}
 */
export function inSequence(parts) {
  const cues = [0, ...d3.cumsum(parts, (part) => part.length)];
  return {
    length: cues.pop() ?? 0,
    cues,
    draw(seconds) {
      for (const [index, part] of parts.entries()) part.draw(seconds - cues[index]);
    },
  };
}

/** @type {(element: HTMLElement, stressed: boolean) => Utterance} */
function sayWord(element, stressed) {
  const text = element.textContent;
  return {
    length: readingTime(text) * 0.8 + (ENDS_CLAUSE.test(text) ? PAUSE.clause : PAUSE.word),
    draw(seconds) {
      if (!stressed) return rise(element, progress(seconds, 0, 0.45, easeSettle));
      const landed = progress(seconds, 0, 0.32, d3.easeBackOut);
      setStyle(element, { scale: 0.5 + landed / 2, opacity: progress(seconds, 0, 0.1) });
    },
  };
}

/**
 * Plain words rise into place. Stressed ones are stamped on to a slab that is laid down for them.
 * @param {HTMLElement} row
 * @param {import("./poster.js").Phrase} phrase
 * @param {number} size
 * @returns {Utterance}
 */
function addPhrase(row, { text, stressed }, size) {
  const element = add(row, stressed ? "phrase stressed" : "phrase");
  const slab = stressed && add(element, "slab");
  const { words } = typeset(element, text, {
    name: "quote",
    className: LINE_CLASS,
    dir: row.dir,
    width: htmlVideo.width,
    height: Infinity,
    max: size,
    min: size,
  });
  const said = words.map((word) => sayWord(word.element, stressed));
  if (!slab) return inSequence([...said, { length: PAUSE.afterPlain, draw() {} }]);
  setStyle(element, { color: onAccent });
  /** @param {number} seconds */
  const laySlab = (seconds) =>
    setStyle(slab, { scale: `${progress(seconds, 0, 0.45, easeSettle)} 1` });
  return inSequence([
    { length: PAUSE.beforeStress, draw: laySlab },
    ...said,
    { length: PAUSE.afterStress, draw() {} },
  ]);
}

/**
 * One line of the poster. Rules fill it out if it is too short to span the width.
 * @param {HTMLElement} poster
 * @param {import("./poster.js").Line} line
 */
export function addLine(poster, { phrases, size, height }) {
  const element = add(poster, "row");
  element.dir = poster.dir;
  setStyle(element, { height: `${height}px`, "font-size": `${size}px` });
  const said = phrases.map((phrase) => addPhrase(element, phrase, size));
  if (poster.clientWidth - d3.sum(element.children, (part) => part.clientWidth) > size * 1.2) {
    element.classList.add("ruled");
    said.unshift({
      length: 0,
      draw: (seconds) => setStyle(element, { "--ruled": progress(seconds, 0, 0.5) }),
    });
  }
  return { element, ...inSequence(said) };
}
