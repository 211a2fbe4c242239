// Stands in for @remotion/bundler. It refuses any option that the published documentation lacks.
const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");

const DOCUMENTED = ["entryPoint", "onProgress", "webpackOverride", "outDir", "enableCaching", "publicPath", "rootDir", "publicDir"];

exports.bundle = async (options) => {
  assert.deepEqual(Object.keys(options).filter((key) => !DOCUMENTED.includes(key)), []);
  assert(path.isAbsolute(options.entryPoint));
  console.log("bundlers like to print");
  if (options.enableCaching !== false) fs.mkdirSync(path.join(options.rootDir, "node_modules/.cache"));
  // The double's "source" is a JSON list of compositions.
  const compositions = JSON.parse(fs.readFileSync(options.entryPoint));
  const page = { publicPath: options.publicPath, compositions };
  fs.mkdirSync(options.outDir, { recursive: true });
  fs.writeFileSync(path.join(options.outDir, "index.html"), JSON.stringify(options.webpackOverride?.(page) ?? page));
  options.onProgress?.(100);
  return options.outDir;
};
