// Speaks html-video's subprocess protocol on one side, and Remotion's Node API on the other.

import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// Remotion does not wait for us, so what it may get ahead by has to fit in memory.
const FRAMES_A_CALL = 120;

const write = process.stdout.write.bind(process.stdout);
// Whatever Remotion or the project prints must stay out of the protocol.
process.stdout.write = process.stderr.write.bind(process.stderr);

/** @param {object} message @param {Buffer} [payload] @returns {Promise<unknown>} Once it is taken. */
function send(message, payload = Buffer.alloc(0)) {
  write(`${JSON.stringify({ ...message, bytes: payload.length })}\n`);
  return new Promise((taken) => write(payload, taken));
}

/** @param {string} code @param {string} message @param {string} fix */
const refusal = (code, message, fix) =>
  Object.assign(new Error(message), { refusal: { code, fix } });

/** @param {any} job @param {any} composition */
function fitTo(job, { id, width, height, fps, durationInFrames }) {
  const scale = job.size ? job.size[0] / width : 1;
  if (job.size && Math.round(height * scale) !== job.size[1]) {
    throw refusal(
      "unsupported-format",
      `${id} is ${width}x${height}, and can only be scaled.`,
      "Keep its aspect.",
    );
  }
  if (!job.fps_is_default && Math.abs(job.fps[0] / job.fps[1] - fps) > 0.005) {
    throw refusal("unsupported-format", `${id} is written for ${fps} fps.`, "Leave out --fps.");
  }
  const frameCount = job.duration ? Math.ceil(job.duration * fps - 1e-4) : durationInFrames;
  if (frameCount > durationInFrames) {
    throw refusal(
      "invalid-input",
      `${id} lasts only ${durationInFrames / fps} s.`,
      "Leave out --duration.",
    );
  }
  const isBroadcast = Math.abs(fps * 1.001 - Math.round(fps)) < 0.005 && !Number.isInteger(fps);
  const rate = isBroadcast ? [Math.round(fps) * 1000, 1001] : [Math.round(fps * 1000), 1000];
  return {
    scale,
    facts: {
      width: Math.round(width * scale),
      height: Math.round(height * scale),
      fps: rate,
      frame_count: frameCount,
    },
  };
}

/** @param {any} job */
async function open(job) {
  const { project, url, browser, webpackOverride } = job.options;
  const fromProject = createRequire(join(project, "package.json"));
  const renderer = fromProject("@remotion/renderer");
  const { cancelSignal, cancel } = renderer.makeCancelSignal();
  process.stdin.once("end", cancel);

  await fromProject("@remotion/bundler").bundle({
    entryPoint: job.entry,
    rootDir: project,
    outDir: job.options.bundle,
    publicPath: new URL(url).pathname,
    enableCaching: false, // Its cache is inside the project.
    onProgress: (/** @type {number} */ percent) =>
      send({ type: "progress", message: `bundling, ${percent}%` }),
    ...(webpackOverride && {
      webpackOverride: (await import(pathToFileURL(webpackOverride).href)).default,
    }),
  });
  const shared = {
    inputProps: job.variables,
    browserExecutable: browser,
    chromeMode: job.options.isHeadlessShell ? "headless-shell" : "chrome-for-testing",
    timeoutInMilliseconds: job.options.timeoutSeconds * 1000,
    logLevel: "error",
  };
  const ids = job.composition
    ? [job.composition]
    : (await renderer.getCompositions(url, shared)).map((/** @type {any} */ each) => each.id);
  if (ids.length !== 1) {
    throw refusal(
      "invalid-input",
      `The project's compositions are ${ids.join(", ") || "none"}.`,
      "Choose one with --composition.",
    );
  }
  const composition = await renderer.selectComposition({ ...shared, serveUrl: url, id: ids[0] });
  const { scale, facts } = fitTo(job, composition);
  const rendering = { ...shared, serveUrl: url, composition, cancelSignal };
  const onFrameUpdate = () => send({ type: "progress" });
  /** @type {number[]} */
  const shown = [];
  await send({ type: "opened", ...facts });

  return {
    /** @param {{ start: number, stop: number }} range */
    async frames({ start, stop }) {
      shown.push(start, stop - 1);
      for (let next = start; next < stop; ) {
        const last = Math.min(next + FRAMES_A_CALL, stop) - 1;
        /** @type {Map<number, Buffer>} Its tabs finish in any order. */
        const early = new Map();
        /** @type {Promise<unknown>} */
        let taken = Promise.resolve();
        await renderer.renderFrames({
          ...rendering,
          scale,
          frameRange: [next, last],
          imageFormat: "png",
          outputDir: null,
          onStart: () => {},
          onFrameUpdate,
          onFrameBuffer(/** @type {Buffer} */ buffer, /** @type {number} */ frame) {
            for (early.set(frame, buffer); early.has(next); early.delete(next++)) {
              taken = send({ type: "frame", index: next, encoding: "png" }, early.get(next));
            }
          },
        });
        if (next <= last) throw new Error(`Remotion did not deliver frame ${next}.`);
        await taken;
      }
    },

    async audio() {
      const frameRange = [Math.min(...shown), Math.max(...shown)];
      await renderer.renderMedia({
        ...rendering,
        frameRange,
        codec: "wav",
        outputLocation: resolve("sound.wav"),
        onProgress: onFrameUpdate,
      });
      await send({
        type: "audio",
        cues: [{ path: "sound.wav", at: frameRange[0] / composition.fps }],
      });
    },
  };
}

/** @type {any} */
let session;
try {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    if (request.type === "open") session = await open(request);
    else await session[request.type](request);
  }
} catch (thrown) {
  const error = /** @type {any} */ (thrown);
  await send({
    type: "error",
    message: String(error?.message ?? error).slice(0, 2000),
    ...error?.refusal,
  });
}
process.exit();
