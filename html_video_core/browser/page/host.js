// The top page. It holds the composition at its exact size, and below it a marker: when the
// marker's new colour reaches the screen, so has the frame that was made before it.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} serial */
function mark(serial) {
  if (serial) byId("marker").style.background = `#${serial.toString(16).padStart(6, "0")}`;
}

/** @type {string | null} */
let lastLook = null;

const host = {
  config: "",
  /** @type {ReturnType<typeof import("./composition.js").openComposition>} Set by the page's runtime. */
  composition: /** @type {any} */ (undefined),

  /**
   * @param {{ url: string, config: string, size: number[], box: number[], zoom: number, alpha: boolean }} page
   *   `box` is left, top, width and height, in the composition's own pixels.
   */
  open({ url, config, size, box, zoom, alpha }) {
    host.config = config;
    const [left, top, width, height] = box.map((length) => `${length}px`);
    const frame = document.createElement("iframe");
    Object.assign(frame.style, {
      left,
      top,
      width,
      height,
      zoom,
      background: alpha ? "" : "white",
    });
    Object.assign(byId("picture").style, {
      width: `${size[0]}px`,
      height: `${size[1]}px`,
      background: alpha ? "" : "black",
      opacity: "0",
    });
    byId("marker").style.top = `${size[1]}px`;
    // No dialogs, pop-ups or downloads: they would show in the picture, or wait for a person.
    frame.setAttribute("sandbox", "allow-scripts allow-same-origin");
    frame.allow = "fullscreen 'none'";
    frame.src = url;
    return new Promise((resolve) => {
      frame.onload = () => resolve(true);
      byId("picture").replaceChildren(frame);
    });
  },

  /**
   * @param {number} frame @param {boolean} isCaptured @param {number} serial
   * @param {boolean} mayBeStill Whether to find out if it looks the same as the last one captured.
   */
  async advance(frame, isCaptured, serial, mayBeStill) {
    byId("picture").style.opacity = "1";
    const mustPaint = await host.composition.advance(frame, isCaptured);
    if (!mustPaint) byId("picture").style.opacity = "0";
    mark(serial);
    if (!isCaptured) return false;
    const before = lastLook;
    lastLook = mayBeStill ? host.composition.describeLook() : null;
    return lastLook !== null && lastLook === before;
  },

  /** @param {boolean} isCaptured @param {number} serial */
  async refresh(isCaptured, serial) {
    lastLook = null;
    await host.composition.refresh(isCaptured);
    mark(serial);
  },
};

Object.assign(window, { host });
