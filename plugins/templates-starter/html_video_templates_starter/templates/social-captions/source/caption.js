import { onAccent } from "/@starter/brand.js";
import { followDirection } from "/@starter/direction.js";
import { add, d3, fitText, place, progress, setStyle } from "/@starter/kit.js";
import { shrinkToText } from "/@starter/text-width.js";

/** @import { Page } from "./pages.js" */

/** A word stays highlighted through a gap this short, so that the highlight does not flicker. */
const LINGER_SECONDS = 0.25;
const PLATE_PADDING = { across: 40, down: 24 };

/**
 * @param {HTMLElement} holder
 * @param {Page} page
 * @param {import("/@starter/text.js").Fit} fit
 */
function setPage(holder, page, fit) {
  holder.replaceChildren();
  const plate = add(holder, "plate");
  const line = add(plate, "caption display");
  const spans = page.words.map(({ text, space }) => {
    line.append(space || document.createElement("wbr"));
    return line.appendChild(Object.assign(document.createElement("span"), { textContent: text }));
  });
  fitText(line, fit);
  shrinkToText(line);
  setStyle(plate, { padding: `${PLATE_PADDING.down}px ${PLATE_PADDING.across}px` });
  return { page, plate, spans };
}

/**
 * Shows one page of words at a time, with the word being spoken on the accent colour.
 * @param {Page[]} pages
 * @param {import("/@starter/layout.js").Box} box
 * @param {{position: string, fontSize: number}} style
 */
export function addCaption(pages, box, { position, fontSize }) {
  const holder = place(add(document.body, `holder ${position}`), box);
  setStyle(holder, { "--on-accent": onAccent });
  // One direction throughout: a page of Arabic may begin with a Latin word.
  followDirection(
    holder,
    pages.flatMap((page) => page.words.map((word) => word.text)),
  );
  const fit = {
    width: box.width - 2 * PLATE_PADDING.across,
    height: Math.min(box.height - 2 * PLATE_PADDING.down, fontSize * 4.2),
    max: fontSize,
    min: 48,
  };
  const starts = pages.map((page) => page.start);
  /** @type {ReturnType<typeof setPage> | undefined} */
  let shown;

  return (/** @type {number} */ seconds) => {
    const index = d3.bisectRight(starts, seconds) - 1;
    const page = pages[Math.max(0, index)];
    if (shown?.page !== page) shown = setPage(holder, page, fit);
    // A page that replaces another does not fade, since the plate would blink.
    const entered =
      pages[index - 1]?.end === page.start ? 1 : progress(seconds, page.start - 0.04, 0.12);
    const isLeftUp = index === pages.length - 1 && page.end >= Number(htmlVideo.duration) - 0.01;
    const left =
      page.end === starts[index + 1] || isLeftUp ? 0 : progress(seconds, page.end - 0.15, 0.15);
    setStyle(shown.plate, {
      opacity: entered - left,
      scale: 0.94 + 0.06 * progress(seconds, page.start, 0.2, d3.easeBackOut),
    });
    const spoken = page.words.findLastIndex((word) => word.start <= seconds);
    for (const [order, span] of shown.spans.entries()) {
      const { start, end } = page.words[order];
      const isActive = order === spoken && seconds < end + LINGER_SECONDS;
      span.classList.toggle("active", isActive);
      span.classList.toggle("muted", order > spoken);
      setStyle(span, { "--pop": isActive ? progress(seconds, start, 0.14, d3.easeBackOut) : 0 });
    }
  };
}
