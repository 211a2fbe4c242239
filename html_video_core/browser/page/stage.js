// Recognises a page that is laid out at one fixed size, so that it can be scaled to the video's.

// A lone box of any other size is more likely a thing on the page than the page itself.
const USUAL_STAGES = new Set(
  ["640x360", "854x480", "960x540", "1280x720", "1600x900", "1920x1080", "2560x1440", "3840x2160"]
    .concat("1080x1080", "1080x1350", "1080x1440")
    .flatMap((size) => [size, size.split("x").reverse().join("x")]),
);

/** @param {Element} element @returns {[number, number] | null} */
function fixedSizeOf(element) {
  const style = element.computedStyleMap();
  const [width, height] = ["width", "height"].map((side) => {
    const length = style.get(side);
    if (length instanceof CSSUnitValue && length.unit === "px") return Math.round(length.value);
    const isSizedByAttribute = element instanceof HTMLCanvasElement && String(length) === "auto";
    return isSizedByAttribute ? Number(element.getAttribute(side)) : 0;
  });
  return width && height ? [width, height] : null;
}

/** @param {Element} element */
function shownChildren(element) {
  return [...element.children].filter(
    (child) => child.checkVisibility() && getComputedStyle(child).position !== "fixed",
  );
}

export function findStage() {
  const { body, documentElement } = document;
  if (!body) return null;
  const declared = fixedSizeOf(documentElement) ?? fixedSizeOf(body);
  if (declared) return declared;
  // The stage may lie inside wrappers, or be one of a pile of scenes of the same size.
  for (let layer = shownChildren(body); layer.length; layer = shownChildren(layer[0])) {
    const sizes = new Set(layer.map((element) => fixedSizeOf(element)?.join("x")));
    const [size] = sizes;
    if (sizes.size === 1 && size) return USUAL_STAGES.has(size) ? fixedSizeOf(layer[0]) : null;
    if (layer.length > 1) break;
  }
  return null;
}
