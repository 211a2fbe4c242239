// Runs upstream's own render loop with an exporter that keeps each frame, then shows them in turn.

export function showOwnFrames(core, project, settings, useExporter) {
  const frames = [];
  const exporter = {
    handleFrame: async (canvas) => void frames.push(await createImageBitmap(canvas)),
  };
  const name = useExporter(async () => exporter);
  const { width, height } = settings.size;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.style.cssText = "position: fixed; left: 0; top: 0";
  document.body.append(canvas);
  project.logger.onLogged.subscribe(({ level, message }) => {
    if (level === "error") reportError(new Error(message));
  });
  htmlVideoReport(JSON.stringify({ kind: "project-format", width, height, fps: settings.fps }));

  htmlVideo.waitFor(
    document.fonts
      .load("1px Sample")
      .then(() => new core.Renderer(project).render({ ...settings, exporter: { name } }))
      .then(() => htmlVideo.setDuration(frames.length / settings.fps)),
  );
  htmlVideo.onFrame((_, frame) => canvas.getContext("2d").drawImage(frames[frame], 0, 0));
}
