// Revideo's own way to render. The arguments are the browser and the output.
import { basename, dirname } from "node:path";
import { renderVideo } from "@revideo/renderer";

const [executablePath, output] = process.argv.slice(2);
process.chdir(import.meta.dirname);
await renderVideo({
  projectFile: "./src/project.tsx",
  settings: {
    outDir: dirname(output),
    outFile: basename(output),
    ffmpeg: { ffmpegPath: "ffmpeg", ffprobePath: "ffprobe" },
    puppeteer: { executablePath, args: ["--no-sandbox"] },
  },
});
