import project from "html-video:project";
import { Video } from "@revideo/2d";
import * as core from "@revideo/core";
import { ImageExporter } from "@revideo/core/lib/exporter/ImageExporter";
import { showOwnFrames } from "./collect.js";

// As with decoder="slow". The default decoder needs codecs that the browser may lack.
const { seekFunction } = Video.prototype;
Video.prototype.seekFunction = function () {
  this.decoder("slow");
  return seekFunction.call(this);
};

showOwnFrames(core, project, core.getFullRenderingSettings(project), (create) => {
  ImageExporter.create = create;
  return ImageExporter.id;
});
