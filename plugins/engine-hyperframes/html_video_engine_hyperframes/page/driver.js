// Runs before the Hyperframes runtime, and seeks it to each frame. The scripts beside it listen for
// `hyperframes-mounted`: sub-compositions are then in the page, and its media has a length.
(() => {
  /** @type {any} */
  const page = window;
  page.__timelines = {};
  page.__hfVariables = htmlVideo.vars;
  page.__HF_EXPORT_RENDER_SEEK_CONFIG = { fps: htmlVideo.fps, fpsSource: "render-options" };
  page.__HF_RENDER_CAPTURE_MODE = true;

  /** A poll would move the clock, and cost a wait. */
  const runtimeReady = new Promise((resolve) => {
    let isReady = false;
    Object.defineProperty(page, "__renderReady", {
      get: () => isReady,
      set(value) {
        isReady = value;
        if (value) resolve(undefined);
      },
    });
  });

  /** @param {HTMLMediaElement} element */
  function hasLoaded(element) {
    if (element.networkState !== element.NETWORK_LOADING || element.error) return;
    return new Promise((resolve) => {
      for (const type of ["loadedmetadata", "error"]) element.addEventListener(type, resolve);
    });
  }

  async function open() {
    await runtimeReady;
    await Promise.all(
      [...document.querySelectorAll("audio"), ...document.querySelectorAll("video")].map(hasLoaded),
    );
    const root = /** @type {HTMLElement} */ (document.querySelector("[data-composition-id]"));
    const seconds = Number(root.dataset.duration) || page.__player.getDuration();
    // Hyperframes gives a last part of a frame a whole one.
    const frames = Math.ceil(seconds * htmlVideo.fps - 1e-3);
    if (frames > 0) htmlVideo.setDuration(frames / htmlVideo.fps);
    htmlVideo.onFrame(async (time) => {
      page.__player.renderSeek(time);
      await page.__hfWaitForSeekCompletion?.();
    });
    dispatchEvent(new Event("hyperframes-mounted"));
  }

  htmlVideo.waitFor(open());
})();
