import {
  add,
  byAspect,
  fitTogether,
  place,
  READABLE_SIZE,
  reveal,
  setStyle,
  setText,
  widestText,
} from "/@starter/kit.js";

const SIZE = byAspect({ landscape: 168, portrait: 150, square: 124 });
const TRACK_ROOM = 20;

/**
 * The current step in large type above a progress track, in the bottom right corner of a box.
 * @param {import("/@starter/layout.js").Box} box
 * @param {import("/@starter/steps.js").Step[]} steps
 */
export function addClock(box, steps) {
  const texts = steps.map((step) => step.text);
  // Between two censuses, say, the bars show the years between, and so must the clock.
  const countsYears = texts.every(
    (text, index) => /^\d{4}$/.test(text) && Number(text) === steps[index].position,
  );
  const maxWidth = box.width * byAspect({ landscape: 0.42, portrait: 0.7, square: 0.6 });
  const width = Math.min(maxWidth, Math.max(SIZE * 2, widestText(texts, "display clock", SIZE)));
  const element = add(document.body, "corner placed");
  const labels = texts.map((text) => add(element, "display clock placed", text));
  fitTogether(labels, { width, height: SIZE * 1.15, max: SIZE, min: READABLE_SIZE, whole: true });
  const height = Math.max(...labels.map((label) => label.offsetHeight)) + TRACK_ROOM;
  for (const label of labels) label.style.bottom = `${TRACK_ROOM}px`;

  const track = place(add(element, "track"), { top: height - 6, width });
  const fill = add(track, "track-fill");
  track.hidden = steps.length === 1;
  const corner = {
    left: box.left + box.width - width,
    top: box.top + box.height - height,
    width,
    height,
  };
  place(element, corner);
  return {
    box: corner,
    /** @type {(shown: number, now: import("./standings.js").Standings, share: number) => void} */
    draw(shown, { step, position }, share) {
      if (countsYears) setText(labels[step], String(Math.round(position)));
      reveal(element, shown);
      for (const [index, label] of labels.entries()) {
        setStyle(label, { display: index === step ? "" : "none" });
      }
      setStyle(fill, { width: `${share * width}px` });
    },
  };
}
