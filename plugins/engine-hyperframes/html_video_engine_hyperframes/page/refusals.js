// Fails the render for whatever the runtime would leave out, or pass over in silence.
(() => {
  /** @type {any} */
  const page = window;
  const BAKE_SOUND = "Apply it to the sound file, and remove the attribute.";
  const BAKE_PICTURE = "Apply it to the file or use a CSS filter, and remove the attribute.";
  const BAKE_EDIT = "Put the edit in the element's CSS or timeline, and remove the attribute.";
  const UNSUPPORTED = [
    ["data-fx-chain", "audio effect chains", BAKE_SOUND],
    ["data-color-grading", "colour grading", BAKE_PICTURE],
    ["data-vfx-chain", "visual effect chains", BAKE_PICTURE],
    ["data-requires-webgpu", "WebGPU", "Draw with WebGL, and remove the attribute."],
    ["data-hf-studio-path-offset", "Studio's manual edits", BAKE_EDIT],
    ["data-hf-studio-box-size", "Studio's manual edits", BAKE_EDIT],
    ["data-hf-studio-rotation", "Studio's manual edits", BAKE_EDIT],
    ["data-hf-studio-motion", "Studio's manual edits", BAKE_EDIT],
  ];

  /** @param {Element} element */
  const named = (element) => `<${element.localName}${element.id && ` id="${element.id}"`}>`;
  /** @param {string} feature @param {string} place @param {string} fix */
  const refusal = (feature, place, fix) =>
    new Error(`The hyperframes engine cannot render ${feature} (${place}). ${fix}`);

  function refuseFeatures() {
    for (const [attribute, feature, fix] of UNSUPPORTED) {
      const element = document.querySelector(`[${attribute}]`);
      if (element) throw refusal(feature, `${attribute} on ${named(element)}`, fix);
    }
    if (page.HyperShader || page.__hf?.transitions?.length)
      throw refusal(
        "shader transitions",
        "HyperShader",
        "Animate the transition with GSAP or CSS.",
      );
  }

  function refuseAutomation() {
    for (const element of document.querySelectorAll("[data-automation]")) {
      const place = `data-automation on ${named(element)}`;
      const { lanes } = JSON.parse(element.getAttribute("data-automation") || '{"lanes": []}');
      for (const { target, points } of lanes) {
        if (target === "rate")
          throw refusal("speed ramps", place, "Cut the clip into parts with data-playback-rate.");
        if (target !== "volume" || !(element instanceof HTMLMediaElement))
          throw refusal("automation other than a clip's volume", place, BAKE_SOUND);
        if (points.some((/** @type {any} */ point) => point.curve || point.viaX !== undefined))
          throw refusal("curved volume automation", place, "Use more points, with no curve.");
      }
    }
  }

  function requireSubCompositions() {
    for (const host of document.querySelectorAll("[data-composition-src]:not(:has(*))")) {
      const file = host.getAttribute("data-composition-src");
      throw new Error(`The sub-composition ${file} is missing or empty. Check its path.`);
    }
  }

  function requireStartsThatResolve() {
    for (const clip of document.querySelectorAll("[data-start]")) {
      const start = clip.getAttribute("data-start")?.trim() ?? "";
      if (Number.isFinite(Number(start))) continue;
      // In "a-1", the 1 may be an offset or a part of the id.
      const ids = [start, start.replace(/\s*[+-]\s*[\d.]+$/, "")].map(CSS.escape);
      if (ids.some((id) => id && document.querySelector(`#${id}, [data-composition-id=${id}]`)))
        continue;
      throw new Error(`data-start="${start}" on ${named(clip)} is no number, and names no clip.`);
    }
  }

  // The runtime catches what a sub-composition's script throws, and only logs it.
  const logError = console.error;
  console.error = (...parts) => {
    logError(...parts);
    if (/^\[hyperframes\]/i.test(parts[0])) reportError(new Error(parts.join(" ")));
  };

  // Checked early too, since a page that needs WebGPU may never get ready.
  addEventListener("DOMContentLoaded", refuseFeatures);
  addEventListener("hyperframes-mounted", () => {
    refuseFeatures();
    refuseAutomation();
    requireSubCompositions();
    requireStartsThatResolve();
  });
})();
