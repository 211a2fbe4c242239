import { d3, place, setStyle, theme } from "/@starter/kit.js";
import { openImage, sizeInFrame } from "/@starter/media.js";

/** @import { Media, MediaFit } from "/@starter/media.js" */

const { width, height } = htmlVideo;
const ZOOM = 1.1;
/** How far past each edge a cropped photo may reach, as a share of the frame, to pan across. */
const MAX_OVERHANG = 0.09;
/** A photo that is shown whole stays within this much of the frame, even when zoomed in. */
const WHOLE_SHARE = 0.94;
/** The way that successive photos drift. */
const DRIFTS = [
  [1, 0.4],
  [-1, 0.3],
  [-1, -0.4],
  [1, -0.3],
];

/**
 * @param {number} pixelsAcross
 * @param {number} pixelsDown
 */
function newCanvas(pixelsAcross, pixelsDown) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.ceil(pixelsAcross), height: Math.ceil(pixelsDown) });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha: false })
  );
  Object.assign(context, { imageSmoothingQuality: "high", fillStyle: theme.background });
  context.fillRect(0, 0, canvas.width, canvas.height);
  return context;
}

/**
 * The photo's colours, faint and a few pixels wide: enlarged, they make a soft backdrop.
 * @param {Media} image
 */
function washOf(image) {
  const wash = newCanvas(5, 5);
  wash.globalAlpha = 0.4;
  wash.drawImage(image.element, 0, 0, 5, 5);
  return wash.canvas;
}

/**
 * Draws a photo once, at the largest size that it is seen. Each frame then only moves that picture,
 * however large or intricate the file is.
 * @param {string} url
 * @param {number} index
 * @param {MediaFit} fit
 */
export async function developPhoto(url, index, fit) {
  const image = await openImage(url);
  if (!image) {
    throw new Error(
      `photos[${index}].image: could not be read. Use a JPEG, PNG, WebP or SVG file.`,
    );
  }
  const size = sizeInFrame(image, fit);
  const reach = size.fills ? 1 + 2 * MAX_OVERHANG : 1;
  const sheet = {
    width: Math.max(width, Math.min(size.width, width * reach)),
    height: Math.max(height, Math.min(size.height, height * reach)),
  };
  const density = ZOOM * devicePixelRatio;
  const context = newCanvas(sheet.width * density, sheet.height * density);
  const { canvas } = context;
  if (!size.fills) context.drawImage(washOf(image), 0, 0, canvas.width, canvas.height);
  const scale = size.fills ? canvas.width / sheet.width : (density * WHOLE_SHARE) / ZOOM;
  const [across, down] = [size.width * scale, size.height * scale];
  context.drawImage(
    image.element,
    (canvas.width - across) / 2,
    (canvas.height - down) / 2,
    across,
    down,
  );
  place(canvas, { ...sheet, left: (width - sheet.width) / 2, top: (height - sheet.height) / 2 });

  const zoomAt = index % 2 ? d3.interpolateNumber(ZOOM, 1.01) : d3.interpolateNumber(1.01, ZOOM);
  const [driftX, driftY] = size.fills ? DRIFTS[index % DRIFTS.length] : [0, 0];
  /**
   * Where the photo is at one end of its move: as far to a side as its edges allow.
   * @param {0 | 1} end
   */
  const poseAt = (end) => {
    const zoom = zoomAt(end);
    const side = (end - 0.5) * 0.7;
    return [
      side * driftX * (sheet.width * zoom - width),
      side * driftY * (sheet.height * zoom - height),
      zoom,
    ];
  };
  const move = d3.interpolateArray(poseAt(0), poseAt(1));
  return {
    canvas,
    /** @param {number} share Of the time for which it is seen. */
    drift(share) {
      const [x, y, zoom] = move(share);
      setStyle(canvas, { transform: `translate(${x}px, ${y}px) scale(${zoom})` });
    },
  };
}
