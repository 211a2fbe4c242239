// Plays a Motion Canvas project.

import { metaFile, play } from "html-video:driver";
import exported from "html-video:project";
import meta from "html-video:project-meta";
import * as core from "@motion-canvas/core";

play(core, exported, {
  prepare(config) {
    // A plugin that is given by name belongs to the editor, and only Vite can load it.
    for (const owner of [config, ...config.scenes]) {
      owner.plugins = owner.plugins?.filter((/** @type {unknown} */ p) => typeof p !== "string");
    }
    if (config.scenes.some((/** @type {any} */ scene) => !scene.onReplaced)) {
      throw new Error('Import each scene with ?scene, as in "./scenes/example?scene".');
    }
    const files = [metaFile(core, "project", meta), metaFile(core, "settings", {})];
    return core.editorBootstrap("project", {}, [], config, ...files);
  },

  settingsOf: (project) => project.meta.getFullRenderingSettings(),

  soundsOf({ frame, fps }, { audio: src, meta }) {
    const currentTime = frame / fps - meta.shared.audioOffset.get();
    if (!src || currentTime < 0) return [];
    return [{ key: "", type: "audio", src, currentTime, playbackRate: 1, volume: 1, loop: false }];
  },
});
