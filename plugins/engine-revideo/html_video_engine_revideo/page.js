// Plays a Revideo project.

import { play } from "html-video:driver";
import exported from "html-video:project";
import { Video } from "@revideo/2d";
import * as core from "@revideo/core";

// Revideo's other decoders need its server or the browser's codecs. Its <video> is decoded by ours.
Video.prototype.seekFunction = Video.prototype.seekedVideo;

play(core, exported, {
  prepare: (project) => project,
  settingsOf: core.getFullRenderingSettings,
  soundsOf: ({ currentScene: scene }) =>
    scene
      .getMediaAssets()
      .map((/** @type {any} */ sound) => ({ ...sound, loop: scene.getNode(sound.key).loop() })),
});
