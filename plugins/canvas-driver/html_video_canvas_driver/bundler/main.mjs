// Bundles a project for the browser, running none of its code. Prints its inputs or its errors.

import { createRequire } from "node:module";
import path from "node:path";
import { driverModules, guardFor, viteImports } from "./imports.mjs";

/**
 * @typedef {object} Request
 * @property {{module: string, program: string}} esbuild
 * @property {string} scope
 * @property {string} pageScript
 * @property {string} project
 * @property {string} root
 * @property {string} packages The folder from which upstream's packages are found.
 * @property {boolean} isTemplate
 * @property {string} outfile
 * @property {object} job What the page must know of it.
 */

const ASSETS = `png jpg jpeg gif svg webp avif apng bmp ico woff woff2 ttf otf eot wasm riv
  mp4 webm mov m4v mkv ogv mp3 wav ogg opus flac aac m4a`.split(/\s+/);

/** @type {Request} */
const request = JSON.parse(process.argv[2]);
process.env.ESBUILD_BINARY_PATH = request.esbuild.program;
const esbuild = createRequire(import.meta.url)(request.esbuild.module);

/** @type {Set<string>} */
const inputs = new Set();
const requireAllowed = guardFor(request);

/** Every file passes here before it is read. @param {string} file */
function admit(file) {
  requireAllowed(file);
  if (!file.split(path.sep).includes("node_modules")) inputs.add(file);
}

/** @param {any} error */
function describe({ text, location }) {
  return location ? `${location.file}:${location.line}: ${text}` : text;
}

let errors = [];
try {
  await esbuild.build({
    entryPoints: [request.pageScript],
    absWorkingDir: request.root,
    outfile: request.outfile,
    publicPath: "/",
    bundle: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: `${request.scope}/2d/lib`,
    loader: Object.fromEntries(ASSETS.map((suffix) => [`.${suffix}`, "file"])),
    define: {
      "import.meta.hot": "undefined",
      "import.meta.env": JSON.stringify({ BASE_URL: "/", MODE: "production", PROD: true }),
      HTML_VIDEO_JOB: JSON.stringify(request.job),
    },
    // A template's own tsconfig.json could extend any file.
    tsconfigRaw: request.isTemplate
      ? { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } }
      : undefined,
    logLevel: "silent",
    plugins: [driverModules(request), viteImports(request, admit)],
  });
} catch (/** @type {any} */ failure) {
  if (!failure.errors) throw failure;
  errors = failure.errors.map(describe);
}
console.log(JSON.stringify({ errors, inputs: [...inputs] }));
