// The controls under the picture, and their keys.

import { byId, clockTime, setPressed, showChoices, showProblem } from "./dom.js";

/** @param {import("./session.js").Session} session @param {import("./player.js").Player} player */
export function setUpTransport(session, player) {
  const [scrubber, sound, duration] = ["scrubber", "sound", "duration"].map(byId);
  const toggle = () => (player.isPlaying ? player.pause() : player.play());
  const step = (/** @type {number} */ frames) => player.seek(player.frame + frames);

  function toggleSound() {
    sound.muted = !sound.muted;
    setPressed(byId("mute"), sound.muted);
    setIcon("mute", sound.muted ? "muted" : "sound");
  }

  byId("play").onclick = byId("picture").onclick = toggle;
  byId("step-back").onclick = () => step(-1);
  byId("step-on").onclick = () => step(1);
  byId("mute").onclick = toggleSound;
  byId("loop").onclick = () => {
    player.loops = !player.loops;
    setPressed(byId("loop"), player.loops);
  };
  scrubber.oninput = () => player.seek(scrubber.valueAsNumber);
  duration.onchange = () => session.edit({ duration: duration.valueAsNumber || null });
  // A hidden page paints no frames, and its sound would run on without them.
  document.addEventListener("visibilitychange", () => player.isPlaying && player.pause());

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const ownsKeys = "textarea, select, input:not(#scrubber), dialog";
    const ownsKey = event.key === " " ? "button, summary" : "[role=tab]";
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (byId("editor").hidden || hasModifier || target.closest(`${ownsKeys}, ${ownsKey}`)) return;
    const stride = event.shiftKey ? (player.facts?.fps ?? 1) : 1;
    const act = {
      " ": toggle,
      m: toggleSound,
      ArrowLeft: () => step(-stride),
      ArrowRight: () => step(stride),
      Home: () => player.seek(0),
      End: () => player.seek(Number.POSITIVE_INFINITY),
    }[event.key];
    if (act) event.preventDefault();
    act?.();
  });

  player.addEventListener("change", () => {
    const { facts, frame } = player;
    Object.assign(scrubber, { max: (facts?.frames ?? 1) - 1, value: frame });
    scrubber.style.setProperty("--played", `${(100 * frame) / (Number(scrubber.max) || 1)}%`);
    scrubber.setAttribute("aria-valuetext", `${clockTime(player.seconds)}, frame ${frame}`);
    byId("time").textContent = clockTime(player.seconds);
    byId("length").textContent = facts && `/ ${clockTime(facts.frames / facts.fps)}`;
    byId("facts").textContent =
      facts && `Frame ${frame} · ${facts.width}×${facts.height} · ${+facts.fps.toFixed(2)} fps`;
    byId("play").setAttribute("aria-label", player.isPlaying ? "Pause" : "Play");
    setIcon("play", player.isPlaying ? "pause" : "play");
    byId("busy").hidden = !player.isWaiting;
    showProblem(byId("picture-problem"), player.problem);
  });

  session.on("document", () => {
    if (!session.document) return;
    const { aspects, aspect, engine } = session.document;
    /** @type {[string | null, string][]} */
    const choices = [null, ...aspects].map((each) => [each, each ?? "Auto"]);
    showChoices(byId("aspects"), choices, aspect, (chosen) => session.edit({ aspect: chosen }));
    byId("aspects").hidden = aspects.length < 2;
    byId("duration-field").hidden = engine === null || engine === "storyboard";
    if (document.activeElement !== duration) {
      duration.value = Number.parseFloat(String(session.document.duration)) || "";
    }
  });
}

/** @param {string} id @param {string} name */
function setIcon(id, name) {
  const icon = byId(id).querySelector("use");
  // Setting it again would drop a click that is under way.
  if (icon.getAttribute("href") !== `#icon-${name}`) icon.setAttribute("href", `#icon-${name}`);
}
