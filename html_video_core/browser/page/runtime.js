// Runs first in every frame and worker. `PAGE_EPOCH` is put in by the renderer.

import { controlAnimations } from "./animations.js";
import { openComposition } from "./composition.js";
import { watchCurrentDocument, watchDom } from "./dom.js";
import { follow, joinParent, leadFollowers } from "./followers.js";
import { checkGlyphs } from "./glyphs.js";
import { controlImages } from "./images.js";
import { controlLayers } from "./layers.js";
import { controlMedia } from "./media.js";
import { inWindow, scope } from "./natives.js";
import { awaitDetachedCanvases, controlPainting } from "./painting.js";
import { replaceRandomness, replaceTimeReadings } from "./readings.js";
import { controlScrolling } from "./scrolling.js";
import { watchStillness } from "./stillness.js";
import { replaceTimers } from "./timers.js";
import { controlViewTransitions } from "./view-transitions.js";
import { controlWebAudio } from "./web-audio.js";
import { trackBrowserWork, trackDocumentWork } from "./work.js";

const ON_DOCUMENT = Symbol.for("html-video.onDocument");

function install() {
  const isComposition = inWindow && scope.parent === scope.top;
  replaceTimers();
  replaceTimeReadings(PAGE_EPOCH);
  replaceRandomness();
  trackBrowserWork();
  if (inWindow) {
    watchDom();
    trackDocumentWork();
    controlAnimations();
    controlViewTransitions();
  }
  leadFollowers();
  if (inWindow) {
    controlMedia();
    controlWebAudio();
    controlImages();
    controlPainting();
    controlScrolling();
    controlLayers();
    checkGlyphs();
    watchStillness();
  }
  awaitDetachedCanvases();
  if (isComposition) {
    const { host } = scope.parent;
    host.composition = openComposition(JSON.parse(host.config));
  } else {
    follow();
  }
  scope[ON_DOCUMENT] = () => {
    watchCurrentDocument();
    if (!isComposition) joinParent();
  };
}

const isHostPage = inWindow && scope === scope.top;
if (!isHostPage && (!inWindow || matchMedia("(scripting: enabled)").matches)) {
  if (!scope[ON_DOCUMENT]) install();
  if (inWindow) scope[ON_DOCUMENT]();
}
