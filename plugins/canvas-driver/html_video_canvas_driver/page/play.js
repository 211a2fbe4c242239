// Steps a project through upstream's Renderer, one frame for each of the video's, and shows its canvas.

import { report, unlessMediaFails, watchLog, watchMedia } from "./failures.js";
import { hear } from "./sounds.js";

export { metaFile } from "./scenes.js";

/**
 * What differs between the upstreams.
 * @typedef {object} Adapter
 * @property {(exported: any) => any} prepare From the project file's export to what a Renderer takes.
 * @property {(project: any) => any} settingsOf
 * @property {(playback: any, project: any) => import("./sounds.js").Sound[]} soundsOf
 */

/** @type {{alpha: boolean, shortSide: number | null}} */
// @ts-expect-error: the bundler defines it.
const job = HTML_VIDEO_JOB;

/** @param {any} core @param {any} exported @param {Adapter} adapter */
export function play(core, exported, adapter) {
  watchMedia();
  htmlVideo.waitFor(unlessMediaFails(() => start(core, exported, adapter)));
}

/** @param {any} core @param {any} exported @param {Adapter} adapter */
async function start(core, exported, adapter) {
  if (!exported?.scenes?.length) {
    throw new Error("The project file must export makeProject({scenes}), with a scene or more.");
  }
  const project = await adapter.prepare(exported);
  project.variables = { ...project.variables, ...htmlVideo.vars };
  watchLog(project.logger);
  const own = adapter.settingsOf(project);
  const { width, height } = own.size.scale(own.resolutionScale);
  report("project-format", { width, height, fps: own.fps });

  // A canvas draws in a fallback font rather than wait.
  await Promise.allSettled(Array.from(document.fonts, (face) => face.load()));

  const settings = { ...own, ...fitView(core, own.size), fps: htmlVideo.fps };
  const renderer = new core.Renderer(project);
  const { stage, playback, status } = renderer;
  for (const scene of playback.onScenesRecalculated.current) keepCurrent(core, scene);
  stage.configure(settings);
  Object.assign(playback, { fps: settings.fps, state: core.PlaybackState.Rendering });
  await renderer.reloadScenes(settings);
  await playback.recalculate();
  await playback.reset();
  const [first, last] = own.range.map((/** @type {number} */ seconds) =>
    Math.min(playback.duration, status.secondsToFrames(seconds)),
  );
  await playback.seek(first);

  show(stage.finalBuffer);
  htmlVideo.setDuration((last - first + 1) / settings.fps);
  htmlVideo.onFrame((_, frame) =>
    unlessMediaFails(async () => {
      if (first + frame > last) return hear([]);
      if (frame) await playback.progress();
      await stage.render(playback.currentScene, playback.previousScene);
      hear(adapter.soundsOf(playback, project));
    }),
  );
}

/**
 * Text that is bound to a signal makes its nodes when it is first measured or drawn. Upstream may
 * do that after an await, when no scene is current, and then drops the text.
 * @param {any} core @param {any} scene
 */
function keepCurrent(core, scene) {
  for (const name of ["next", "render"]) {
    const original = scene[name].bind(scene);
    scene[name] = async (/** @type {unknown[]} */ ...args) => {
      core.startScene(scene);
      try {
        await original(...args);
      } finally {
        core.endScene(scene);
      }
    };
  }
}

/**
 * The view takes the video's aspect. All of a project's own view stays in sight; a template is
 * designed for each aspect, at one scale.
 * @param {any} core @param {{width: number, height: number}} own
 */
function fitView(core, own) {
  const { width, height } = htmlVideo;
  const resolutionScale = job.shortSide
    ? Math.min(width, height) / job.shortSide
    : Math.min(width / own.width, height / own.height);
  // The canvas's size is this times the scale, rounded down.
  const side = (/** @type {number} */ pixels) => {
    const exact = pixels / resolutionScale;
    return exact * resolutionScale < pixels ? exact + 1e-9 : exact;
  };
  return { resolutionScale, size: new core.Vector2(side(width), side(height)) };
}

/** The project's styles are for its fonts, and must not reach the picture. @param {HTMLCanvasElement} canvas */
function show(canvas) {
  const backdrop = job.alpha ? "none" : "black";
  document.documentElement.style.cssText += `background: ${backdrop} !important; overflow: hidden`;
  document.body.style.cssText += "background: none !important";
  canvas.style.cssText = "all: initial; position: fixed; left: 0; top: 0";
  document.documentElement.append(canvas);
}
