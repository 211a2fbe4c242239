import config from "html-video:project";
import meta from "html-video:project-meta";
import * as core from "@motion-canvas/core";
import { showOwnFrames } from "./collect.js";

const file = new core.MetaFile("project");
file.loadData(meta);
const plugins = [core.DefaultPlugin()];
const project = core.bootstrap("project", {}, plugins, config, file, new core.MetaFile("settings"));

showOwnFrames(core, project, project.meta.getFullRenderingSettings(), (create) => {
  project.meta.rendering.exporter.exporters.push({ id: "collect", create });
  return "collect";
});
