import { addChapterMarks } from "/@starter/chapters.js";
import { add, d3, fitTogether, place, progress, reveal } from "/@starter/kit.js";

const MARKS_ROOM = 34;

/**
 * The steps' captions, shown one at a time under a mark for each step.
 * @param {string[]} texts
 * @param {{left: number, width: number, height: number, max: number}} room
 */
export function addNotes(texts, { left, width, height, max }) {
  const element = place(add(document.body, "notes"), { left, width });
  const marks = addChapterMarks(element, texts.length > 1 ? texts.length : 0);
  const captions = texts.map((text) =>
    place(add(element, "note display", text), { top: MARKS_ROOM }),
  );
  fitTogether(captions, { width, height: height - MARKS_ROOM, max, min: 24 });
  return {
    element,
    height: MARKS_ROOM + (d3.max(captions, (caption) => caption.offsetHeight) ?? 0),
    /**
     * @param {number} step The index of the current step; -1 before the first.
     * @param {number} elapsed Seconds since it began.
     */
    draw(step, elapsed) {
      reveal(marks.element, step < 0 ? progress(elapsed, 0.6, 0.6) : 1, 0);
      marks.draw(step + progress(elapsed, 0, 0.6));
      for (const [index, caption] of captions.entries()) {
        if (index === step) reveal(caption, progress(elapsed, 0.2, 0.5));
        else reveal(caption, index === step - 1 ? 1 - progress(elapsed, 0, 0.2) : 0, -8);
      }
    },
  };
}
