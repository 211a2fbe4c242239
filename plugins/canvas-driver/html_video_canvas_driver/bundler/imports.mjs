// What each import means, and which files a template may import.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("./main.mjs").Request} Request */
/** @typedef {{name: string, setup(build: any): void}} Plugin */

const PAGE_FOLDER = fileURLToPath(new URL("../page", import.meta.url));
const FOOTAGE = /\.(mp4|webm|mov|m4v|mkv|ogv|mp3|wav|ogg|opus|flac|aac|m4a)$/;
const quote = JSON.stringify;

/** The steps from a folder to a file, unless it is outside or hidden. @param {string} folder @param {string} file */
function stepsInside(folder, file) {
  const relative = path.relative(folder, file);
  const steps = relative.split(path.sep);
  return path.isAbsolute(relative) || steps.some((step) => step.startsWith(".")) ? null : steps;
}

/** @param {Request} request @returns {(file: string) => void} */
export function guardFor({ isTemplate, root, packages, pageScript }) {
  return (file) => {
    if (!isTemplate || file === pageScript) return;
    const real = fs.realpathSync(file);
    if (![root, packages, PAGE_FOLDER].some((folder) => stepsInside(folder, real))) {
      throw new Error(`A template may not import ${file}: it is hidden, or outside its folder.`);
    }
  };
}

/** The modules that join an engine's page script to the project. @param {Request} request @returns {Plugin} */
export function driverModules({ project, scope, packages, isTemplate, pageScript }) {
  return {
    name: "driver",
    setup(build) {
      /** @type {Record<string, object>} */
      const modules = {
        "html-video:driver": { path: path.join(PAGE_FOLDER, "play.js") },
        "html-video:slide": { path: path.join(PAGE_FOLDER, "slide.js") },
        "html-video:d3": { path: "/@starter/vendor/d3/d3.min.js", external: true },
        "html-video:project": { path: project },
        "html-video:project-meta": { path: project, suffix: "?meta" },
      };
      build.onResolve({ filter: /^html-video:/ }, (/** @type {any} */ args) => modules[args.path]);

      // Two copies of upstream would not share their state, so all use the same.
      build.onResolve({ filter: /^[@\w][^:]*$/ }, (/** @type {any} */ args) => {
        const { path: name, kind, importer, resolveDir } = args;
        const isStyle = kind === "url-token" || kind === "import-rule";
        const isFromPackages =
          name.startsWith(`${scope}/`) ||
          (isTemplate && !isStyle && !stepsInside(packages, importer));
        if (!isFromPackages || resolveDir === packages || name === pageScript) return;
        return build.resolve(name, { kind, resolveDir: packages });
      });
    },
  };
}

/**
 * The imports that Vite and upstream's plugin for it add to the language.
 * @param {Request} request @param {(file: string) => void} admit @returns {Plugin}
 */
export function viteImports({ root, scope }, admit) {
  /** @param {string} file */
  function read(file) {
    admit(file);
    return fs.readFileSync(file, "utf8");
  }

  /** The editor's notes on a scene or a project, as an expression. @param {string} file */
  function metaOf(file) {
    const meta = file.replace(/\.\w+$/, ".meta");
    if (!fs.existsSync(meta)) return "{}";
    const text = read(meta);
    try {
      return quote(JSON.parse(text));
    } catch (error) {
      throw new Error(`${meta} is not JSON: ${error}`);
    }
  }

  /** @param {any} build @param {string} file @param {Set<string>} seen @returns {Promise<string>} */
  async function shaderOf(build, file, seen) {
    if (seen.has(file)) return "";
    seen.add(file);
    const lines = [];
    for (const line of read(file).split(/\r?\n/)) {
      const name = line.match(/^#include "(.+?)"/)?.[1];
      const options = { kind: "import-statement", resolveDir: path.dirname(file) };
      const found = name && (await build.resolve(name, options));
      if (found && !found.path) throw new Error(`${file} includes ${name}, which is not there.`);
      lines.push(found ? await shaderOf(build, found.path, seen) : line);
    }
    return lines.join("\n");
  }

  /** @param {any} build @param {string} file @param {string} suffix */
  async function load(build, file, suffix) {
    admit(file);
    const { name, dir: resolveDir } = path.parse(file);
    if (suffix === "?meta") return { contents: `export default ${metaOf(file)}` };
    if (suffix === "?raw") return { contents: read(file), loader: "text" };
    if (suffix === "?scene") {
      const contents = [
        `import * as core from ${quote(`${scope}/core`)}`,
        `import scene from ${quote(file)}`,
        `import { adoptScene } from ${quote(path.join(PAGE_FOLDER, "scenes.js"))}`,
        `export default adoptScene(core, scene, ${quote(name)}, ${metaOf(file)})`,
      ].join("\n");
      return { contents, resolveDir };
    }
    // Footage is large, so it is served from where it lies.
    const steps = FOOTAGE.test(file) && stepsInside(root, file);
    if (steps) return { contents: `/${steps.map(encodeURIComponent).join("/")}`, loader: "text" };
    if (suffix === "?url") return { contents: fs.readFileSync(file), loader: "file" };
    if (file.endsWith(".glsl"))
      return { contents: await shaderOf(build, file, new Set()), loader: "text" };
  }

  return {
    name: "vite",
    setup(build) {
      // An address from the root is the page server's to answer, unless it names a file to bundle.
      build.onResolve({ filter: /^\// }, (/** @type {any} */ { path: address, kind }) => {
        const isStyle = kind === "url-token" || kind === "import-rule";
        if (isStyle || address.startsWith("/@")) return { path: address, external: true };
        if (fs.existsSync(address)) return;
        return build.resolve(`.${address}`, { kind, resolveDir: root });
      });
      build.onLoad({ filter: /./, namespace: "file" }, (/** @type {any} */ args) =>
        load(build, args.path, args.suffix).catch(({ message }) => ({
          errors: [{ text: message }],
        })),
      );
    },
  };
}
