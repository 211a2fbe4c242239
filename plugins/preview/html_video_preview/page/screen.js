// The canvas. A browser shrinks one crudely, which breaks up small text, so it is drawn to fit.

export class Screen {
  #canvas;
  #pen;
  #isMoving = false;
  /** @type {ImageBitmap | null} */
  #picture = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    new ResizeObserver(() => this.#paint()).observe(canvas);
  }

  /** @param {ImageBitmap} picture @param {Record<string, string>} labels @param {boolean} isMoving */
  show(picture, labels, isMoving) {
    this.#isMoving = isMoving;
    this.#picture?.close();
    this.#picture = picture;
    this.#canvas.style.setProperty("--aspect", String(picture.width / picture.height));
    this.#paint();
    Object.assign(this.#canvas.dataset, labels);
  }

  clear() {
    this.#picture = null;
    this.#pen.reset();
  }

  #paint() {
    const [canvas, picture] = [this.#canvas, this.#picture];
    if (!picture) return;
    const scale = Math.min(1, (canvas.clientWidth * devicePixelRatio) / picture.width) || 1;
    const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.#pen.globalCompositeOperation = "copy";
    this.#pen.imageSmoothingQuality = this.#isMoving ? "low" : "medium";
    this.#pen.drawImage(picture, 0, 0, width, height);
  }
}
