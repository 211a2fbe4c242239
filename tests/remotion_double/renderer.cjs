// Stands in for @remotion/renderer. It refuses any option that the published documentation lacks.
// Frame n is clear but for its left half, which is rgb(n, props.green, 8n).
const assert = require("node:assert");
const fs = require("node:fs");
const zlib = require("node:zlib");

const COMMON = ["inputProps", "browserExecutable", "chromeMode", "timeoutInMilliseconds", "logLevel"];
const RENDERING = [...COMMON, "serveUrl", "composition", "cancelSignal", "frameRange", "scale", "imageFormat", "onStart"];

async function load(url, options, documented) {
  assert.deepEqual(Object.keys(options).filter((key) => !documented.includes(key)), []);
  assert(fs.existsSync(options.browserExecutable), "Remotion would download a browser");
  assert.equal(new URL(url).hostname, "127.0.0.1");
  assert.equal((await fetch(new URL("/index.html", url))).status, 404, "the path must be a secret");
  const page = await (await fetch(`${url}index.html`)).json();
  assert.equal(page.publicPath, new URL(url).pathname);
  return page.compositions;
}

function png(width, height, colour) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const checksum = zlib.gzipSync(body).subarray(-8, -4).reverse();
    return Buffer.concat([Buffer.from(new Uint32Array([data.length]).buffer).reverse(), body, checksum]);
  };
  const header = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 6, 0, 0, 0]);
  const row = Buffer.alloc(1 + width * 4).fill(Buffer.from(colour), 1, 1 + width * 2);
  const rows = zlib.deflateSync(Buffer.concat(Array(height).fill(row)));
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), chunk("IHDR", header), chunk("IDAT", rows), chunk("IEND", Buffer.alloc(0))]);
}

exports.makeCancelSignal = () => ({ cancelSignal() {}, cancel() {} });

exports.getCompositions = (url, options) => load(url, options, COMMON);

exports.selectComposition = async (options) => {
  const found = (await load(options.serveUrl, options, [...COMMON, "serveUrl", "id"])).find(({ id }) => id === options.id);
  assert(found, `Could not find composition with ID ${options.id}`);
  return found;
};

exports.renderFrames = async (options) => {
  await load(options.serveUrl, options, [...RENDERING, "outputDir", "onFrameUpdate", "onFrameBuffer"]);
  assert.deepEqual([options.outputDir, options.imageFormat], [null, "png"]);
  const { composition, scale, inputProps, frameRange: [first, last] } = options;
  assert(last < composition.durationInFrames);
  const green = inputProps.file ? Number(await (await fetch(inputProps.file)).text()) : (inputProps.green ?? 0);
  options.onStart({ frameCount: last - first + 1 });
  for (let frame = last; frame >= first; frame--) {
    options.onFrameBuffer(png(composition.width * scale, composition.height * scale, [frame, green, frame * 8, 255]), frame);
    options.onFrameUpdate(last - frame + 1, frame, 1);
  }
};

exports.renderMedia = async (options) => {
  await load(options.serveUrl, options, [...RENDERING, "codec", "outputLocation", "onProgress"]);
  assert.equal(options.codec, "wav");
  fs.copyFileSync(`${__dirname}/sound.wav`, options.outputLocation);
};
