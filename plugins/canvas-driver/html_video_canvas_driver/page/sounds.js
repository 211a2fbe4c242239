// Plays what the project says is heard. html-video records whatever a page plays.

/**
 * @typedef {object} Sound
 * @property {string} key
 * @property {"audio" | "video"} type
 * @property {string} src
 * @property {number} currentTime
 * @property {number} playbackRate
 * @property {number} volume
 * @property {boolean} loop
 */

const NOTICEABLE_DRIFT = 0.005;

/** @type {Map<string, HTMLMediaElement>} */
const voices = new Map();

/** @param {Sound[]} sounds All that is heard from now until the next call. */
export function hear(sounds) {
  const silent = new Set(voices.values());
  for (const sound of sounds) {
    // An element's volume stops at 1, so a louder sound is several in unison.
    const count = Math.ceil(sound.volume);
    for (let index = 0; index < count; index++) {
      const key = `${index} ${sound.key} ${sound.src}`;
      const voice =
        voices.get(key) ?? Object.assign(document.createElement(sound.type), { src: sound.src });
      voices.set(key, voice);
      if (sound.currentTime >= voice.duration) continue;
      silent.delete(voice);
      const { playbackRate, loop, currentTime } = sound;
      Object.assign(voice, { playbackRate, loop, volume: sound.volume / count });
      if (Math.abs(voice.currentTime - currentTime) > NOTICEABLE_DRIFT)
        voice.currentTime = currentTime;
      if (voice.paused) voice.play().catch(() => {}); // A missing file is reported by name.
    }
  }
  for (const voice of silent) voice.pause();
}
