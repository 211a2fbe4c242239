// Smooth scrolling follows the clock. The browser's own is switched off, and so jumps: that tells
// where each scroller is going, and it is then put back and eased there.

import { replaceAccessor, replaceMethod, scope } from "./natives.js";
import { participants } from "./timeline.js";
import { clock } from "./timers.js";

const LONGEST_SCROLL = 700;
const MILLISECONDS_PER_ROOT_PIXEL = 1000 / 60;

/** @typedef {{ from: number[], to: number[], began: number, length: number }} Scroll */

export function controlScrolling() {
  const { scrollTo } = Element.prototype;
  /** @type {Map<Element, Scroll>} */
  const scrolls = new Map();
  /** @param {Element} element */
  const offsetOf = (element) => [element.scrollLeft, element.scrollTop];
  /** @param {Element} element @param {number[]} offset */
  const place = (element, [left, top]) =>
    Reflect.apply(scrollTo, element, [{ left, top, behavior: "instant" }]);

  /** @param {Element[]} scrollers @param {string | undefined} behavior @param {() => unknown} jump */
  function scroll(scrollers, behavior, jump) {
    const before = scrollers.map(offsetOf);
    const result = jump();
    for (const [index, element] of scrollers.entries()) {
      const [from, to] = [before[index], offsetOf(element)];
      const distance = Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (!distance) continue;
      scrolls.delete(element);
      const styled = element === document.scrollingElement ? document.documentElement : element;
      if (
        (!behavior || behavior === "auto" ? getComputedStyle(styled).scrollBehavior : behavior) !==
        "smooth"
      )
        continue;
      const length = Math.min(LONGEST_SCROLL, Math.sqrt(distance) * MILLISECONDS_PER_ROOT_PIXEL);
      scrolls.set(element, { from, to, began: clock.now, length });
      place(element, from);
    }
    return result;
  }

  for (const owner of [scope, Element.prototype]) {
    for (const name of ["scroll", "scrollTo", "scrollBy"]) {
      replaceMethod(owner, name, (original, self, args) =>
        scroll([owner === scope ? document.scrollingElement : self], args[0]?.behavior, () =>
          original.apply(self, args),
        ),
      );
    }
  }
  replaceMethod(Element.prototype, "scrollIntoView", (original, self, args) => {
    const ancestors = [];
    for (let node = self.parentNode; node; node = node.parentNode ?? node.host) {
      if (node instanceof Element) ancestors.push(node);
    }
    return scroll(ancestors, args[0]?.behavior, () => original.apply(self, args));
  });
  for (const name of ["scrollLeft", "scrollTop"]) {
    replaceAccessor(Element.prototype, name, {
      set: (self, offset, original) => scroll([self], undefined, () => original(offset)),
    });
  }

  participants.push({
    move() {
      for (const [element, { from, to, began, length }] of scrolls) {
        const time = Math.min(1, (clock.now - began) / length);
        const eased = time * time * (3 - 2 * time);
        place(
          element,
          from.map((start, axis) => start + (to[axis] - start) * eased),
        );
        if (time === 1) scrolls.delete(element);
      }
    },
  });
}
