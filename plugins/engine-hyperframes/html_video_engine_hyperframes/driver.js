// Runs before the Hyperframes runtime, and seeks it to each frame.
(() => {
  /** @type {any} */
  const page = window;
  page.__timelines = {};
  page.__hfVariables = htmlVideo.vars;
  page.__HF_EXPORT_RENDER_SEEK_CONFIG = { fps: htmlVideo.fps, fpsSource: "render-options" };

  async function open() {
    while (!page.__renderReady) await new Promise((resolve) => setTimeout(resolve, 10));
    const root = /** @type {HTMLElement} */ (document.querySelector("[data-composition-id]"));
    const seconds = Number(root.dataset.duration) || page.__player.getDuration();
    if (seconds > 0) htmlVideo.setDuration(seconds);
    htmlVideo.onFrame(async (time) => {
      page.__player.renderSeek(time);
      await page.__hfWaitForSeekCompletion?.();
    });
  }

  htmlVideo.waitFor(open());
})();
