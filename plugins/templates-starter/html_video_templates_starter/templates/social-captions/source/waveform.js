import { add, d3, place, setStyle } from "/@starter/kit.js";

const BAR = { pitch: 16, width: 8 };
/** The outline of a sound needs few samples. */
const SAMPLE_RATE = 8000;
/** A longer sound would take too much memory to decode at once. */
const LONGEST_SECONDS = 900;

/**
 * How loud each of `count` stretches of a sound is, from 0 to 1. A sound that the browser cannot
 * decode is level throughout.
 * @param {import("/@starter/media.js").Media} sound
 * @param {number} count
 */
async function measureLevels(sound, count) {
  const level = d3.range(count).map(() => 0.2);
  if (sound.duration > LONGEST_SECONDS) return level;
  try {
    const file = await (await fetch(sound.element.src)).arrayBuffer();
    const decoded = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(file);
    const samples = decoded.getChannelData(0);
    const size = samples.length / count;
    const levels = d3
      .range(count)
      .map((index) => d3.deviation(samples.subarray(index * size, (index + 1) * size)) ?? 0);
    const loudest = d3.max(levels) || 1;
    return levels.map((each) => each / loudest);
  } catch {
    return level;
  }
}

/**
 * The whole sound as a row of bars, which light up as it plays.
 * @param {import("/@starter/media.js").Media} sound
 * @param {import("/@starter/layout.js").Box} box
 */
export async function addWaveform(sound, box) {
  const element = place(add(document.body, "waveform"), box);
  const levels = await measureLevels(sound, Math.floor(box.width / BAR.pitch));
  const bars = levels.map((level) => {
    const bar = add(element, "");
    const height = Math.max(BAR.width, level * box.height);
    setStyle(bar, { width: `${BAR.width}px`, height: `${height}px` });
    return bar;
  });
  return (/** @type {number} */ seconds) => {
    for (const [index, bar] of bars.entries()) {
      bar.classList.toggle("played", index / bars.length < seconds / sound.duration);
    }
  };
}
