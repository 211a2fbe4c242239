// Frame n shows the nth text.

const area = /** @type {HTMLElement} */ (document.getElementById("area"));
const block = /** @type {HTMLElement} */ (document.getElementById("text"));

htmlVideo.onFrame((_seconds, frame) => {
  const line = document.createElement("span");
  line.textContent = htmlVideo.vars.texts[frame];
  block.replaceChildren(line.textContent ? line : "");
  block.style.zoom = "1";
  for (let zoom = 0.9; block.getBoundingClientRect().height > area.clientHeight; zoom *= 0.9) {
    block.style.zoom = String(zoom);
  }
});

export {};
