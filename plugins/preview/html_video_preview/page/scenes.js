// A storyboard's strip of scenes. Each change is a storyboard edit, so each can be undone.

import { call, post, posterOf } from "./api.js";
import { byId, make, notify, setPressed, showProblem } from "./dom.js";
import { followed } from "./fields.js";
import { changedKeys, mergePatch } from "./values.js";

/**
 * @typedef {import("./values.js").Values} Values
 * @typedef {{ id: string, source: string, start_sec: number, duration_sec: number }} Layer
 */

// What is typed without a pause is one step of the history.
const TYPING_PAUSE_MILLISECONDS = 400;

export class Scenes {
  /** @type {any} What `storyboard show` gave. */
  #shown = null;
  /** @type {string | null} */
  #selected = null;
  /** @type {Map<string, Values>} Variables that are not yet in the file, by scene. */
  #typed = new Map();
  /** @type {Map<string, number>} */
  #typingTimers = new Map();
  /** @type {Map<string, unknown>} Why the file did not take what was typed. */
  #refusals = new Map();
  #lastFrame = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #player;
  #variables;

  /** @param {import("./player.js").Player} player @param {import("./variables.js").VariablesPanel} variables */
  constructor(player, variables) {
    this.#player = player;
    this.#variables = variables;
    const index = () => this.#shown.scenes.indexOf(this.#layer);
    const sinceStart = () => player.seconds - (this.#layer?.start_sec ?? 0);
    byId("undo").onclick = () => this.#change("undo");
    byId("redo").onclick = () => this.#change("redo");
    byId("scene-earlier").onclick = () => this.#edit("Move", { op: "move", index: index() - 1 });
    byId("scene-later").onclick = () => this.#edit("Move", { op: "move", index: index() + 1 });
    byId("scene-split").onclick = () => this.#edit("Split", { op: "split", at: sinceStart() });
    byId("scene-delete").onclick = () => this.#edit("Delete", { op: "delete" });
    byId("scene-transition").onchange = () =>
      this.#edit("Transition into", { op: "transition", type: byId("scene-transition").value });
    byId("scene-length").onchange = () => {
      const duration = byId("scene-length").valueAsNumber || "auto";
      this.#edit("Length of", { op: "set", values: { duration } });
    };
    document.addEventListener("keydown", (event) => {
      const isInField = /** @type {Element} */ (event.target).closest(
        "textarea, input:not(#scrubber)",
      );
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isInField) return;
      if (!this.#shown) return;
      event.preventDefault(); // The browser would undo the last typing too, wherever it was.
      byId(event.shiftKey ? "redo" : "undo").click();
    });
    window.addEventListener("beforeunload", (event) => {
      this.#writeTyped();
      if (this.#typed.size) event.preventDefault();
    });
    player.addEventListener("change", () => {
      this.#markPlayhead();
      this.#followPlayhead();
    });
  }

  /** @param {boolean} isStoryboard */
  reset(isStoryboard) {
    this.#shown = this.#selected = null;
    this.#typed.clear();
    this.#refusals.clear();
    byId("scenes").hidden = !isStoryboard;
  }

  /** Read the file again. If it has a fault, the picture says so. */
  refresh() {
    this.#request("show", undefined, () => {});
  }

  /** @param {string} template */
  async add(template) {
    await this.#change("add", () => ({ text: template }));
    this.#select(this.#shown?.scenes.at(-1));
  }

  /** @returns {Layer | undefined} */
  get #layer() {
    const layers = this.#shown ? [...this.#shown.scenes, ...this.#shown.overlays] : [];
    return layers.find(({ id }) => id === this.#selected);
  }

  /** As the file has it. @param {string | null} id @returns {Values} */
  #itemOf(id) {
    const { scenes, overlays = [] } = this.#shown.storyboard;
    return [...scenes, ...overlays].find((item) => item.id === id) ?? {};
  }

  /** @param {string} verb @param {Values} edit */
  #edit(verb, edit) {
    const id = this.#selected;
    this.#change("edit", () => ({ label: `${verb} ${id}`, edits: [{ id, ...edit }] }));
  }

  /** What was typed before it goes first. @param {string} command @param {() => Values} [body] */
  #change(command, body) {
    this.#writeTyped();
    return this.#request(command, body);
  }

  /**
   * @param {string} command
   * @param {() => Values} [body] Asked when its turn comes, so that it sees the edits before.
   * @param {(error: unknown) => void} [onFailure]
   */
  #request(command, body, onFailure = notify) {
    this.#queue = this.#queue.then(async () => {
      try {
        this.#shown = await post(`storyboard/${command}`, body?.());
      } catch (error) {
        onFailure(error);
      }
      if (this.#shown && !byId("scenes").hidden) await this.#draw().catch(notify);
    });
    return this.#queue;
  }

  /** @param {string} id @param {Values} values */
  #type(id, values) {
    this.#typed.set(id, values);
    clearTimeout(this.#typingTimers.get(id));
    this.#typingTimers.set(
      id,
      window.setTimeout(() => this.#write(id), TYPING_PAUSE_MILLISECONDS),
    );
  }

  #writeTyped() {
    for (const id of this.#typingTimers.keys()) this.#write(id);
  }

  /** @param {string} id */
  #write(id) {
    clearTimeout(this.#typingTimers.get(id));
    this.#typingTimers.delete(id);
    /** @type {Values} */
    let sent = {};
    const body = () => {
      const before = this.#itemOf(id).vars ?? {};
      sent = this.#typed.get(id) ?? before;
      const edit = { op: "set", id, values: { vars: mergePatch(before, sent) } };
      return { label: `Edit ${id}`, edits: changedKeys(before, sent).length ? [edit] : [] };
    };
    /** @type {unknown} */
    let refusal;
    this.#request("edit", body, (error) => {
      refusal = error;
    }).then(() => {
      this.#refusals.set(id, refusal);
      showProblem(byId("variables-problem"), refusal);
      if (!refusal && this.#typed.get(id) === sent) this.#typed.delete(id);
    });
  }

  /** @param {Layer | undefined} layer */
  #select(layer) {
    if (!layer) return;
    this.#player.seekTime(layer.start_sec + layer.duration_sec * 0.6);
    this.#selected = layer.id;
    this.#draw().catch(notify);
  }

  async #draw() {
    const { scenes, overlays, undo, redo } = this.#shown;
    if (!this.#layer) this.#selected = (scenes.findLast(this.#hasBegun) ?? scenes[0])?.id;
    for (const id of this.#typed.keys()) if (!this.#itemOf(id).id) this.#typed.delete(id);
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = byId("scenes").contains(focused);
    byId("strip").replaceChildren(...scenes.map(this.#tileOf));
    byId("overlays").replaceChildren(...overlays.map(this.#tileOf));
    for (const tile of byId("scenes").querySelectorAll("[data-scene]")) {
      if (tile.dataset.scene === focused.dataset.scene) tile.focus();
    }
    Object.assign(byId("undo"), { disabled: !undo.length, title: `Undo ${undo[0] ?? ""}` });
    Object.assign(byId("redo"), { disabled: !redo.length, title: `Redo ${redo[0] ?? ""}` });
    const index = scenes.indexOf(this.#layer);
    byId("scene-tools").disabled = !this.#layer;
    byId("scene-earlier").disabled = byId("scene-transition").disabled = index < 1;
    byId("scene-later").disabled = index < 0 || index === scenes.length - 1;
    byId("scene-transition").value = this.#itemOf(this.#selected).transition?.type ?? "none";
    if (document.activeElement !== byId("scene-length")) {
      byId("scene-length").value = this.#layer?.duration_sec ?? "";
    }
    if (hadFocus && (focused.matches(":disabled") || document.activeElement === document.body)) {
      (byId("scenes").querySelector("[aria-pressed=true]") ?? byId("add-scene")).focus();
    }
    this.#markPlayhead();
    await this.#showVariables();
  }

  #hasBegun = (/** @type {Layer} */ layer) => layer.start_sec <= this.#player.seconds + 0.001;

  #tileOf = (/** @type {Layer} */ layer) => {
    const { template, media, start = 0 } = this.#itemOf(layer.id);
    const footage = media && `poster/footage?${new URLSearchParams({ media, at: start })}`;
    const src = template ? posterOf(template) : footage;
    const poster = src && make("img", { alt: "", loading: "lazy", src });
    if (poster) poster.onerror = () => poster.remove();
    const button = make(
      "button",
      { type: "button", title: layer.source, onclick: () => this.#select(layer) },
      poster,
      make("strong", {}, layer.id),
      make("span", { className: "quiet" }, `${+layer.duration_sec.toFixed(2)} s`),
    );
    button.dataset.scene = layer.id;
    setPressed(button, layer.id === this.#selected);
    const tile = make("li", {}, button);
    tile.style.setProperty("--seconds", String(layer.duration_sec));
    return tile;
  };

  /** The form is for what is seen: a playhead that has left the selection takes it along. */
  #followPlayhead() {
    const { frame, isPlaying, seconds } = this.#player;
    const layer = this.#layer;
    if (!layer || isPlaying || frame === this.#lastFrame) return;
    this.#lastFrame = frame;
    if (this.#hasBegun(layer) && seconds < layer.start_sec + layer.duration_sec) return;
    this.#selected = null;
    this.#draw().catch(notify);
  }

  #markPlayhead() {
    this.#shown?.scenes.forEach((/** @type {Layer} */ scene, /** @type {number} */ index) => {
      const share = (this.#player.seconds - scene.start_sec) / scene.duration_sec;
      const played = `${100 * Math.max(0, Math.min(1, share))}%`;
      byId("strip").children[index]?.style.setProperty("--played", played);
    });
  }

  async #showVariables() {
    const id = this.#selected;
    const item = this.#itemOf(id);
    if (!id || "media" in item) {
      this.#variables.showNothing(id ? `${id} is footage, and has no variables.` : "Add a scene.");
      return;
    }
    const manifest = item.template && (await call("inspect-template", { id: item.template }));
    if (id !== this.#selected) return;
    this.#variables.show({
      name: item.data ? `${id}, with rows from ${item.data}` : id,
      schema: schemaInScene(manifest?.inputs?.schema ?? {}, item, this.#shown.storyboard.vars),
      values: this.#typed.get(id) ?? this.#itemOf(id).vars ?? {},
      change: (values) => this.#type(id, values),
    });
    const refusal = this.#typed.has(id) && this.#refusals.get(id);
    if (refusal) showProblem(byId("variables-problem"), refusal);
  }
}

/**
 * An empty field takes the storyboard's own variable, and rows from a file win over any typed here.
 * @param {Values} schema @param {Values} item @param {Values} [shared]
 */
function schemaInScene(schema, item, shared = {}) {
  const members = Object.entries(schema.properties ?? {})
    .filter(([, member]) => !(item.data && followed(member, schema)["x-table"]))
    .map(([name, member]) => [
      name,
      name in shared ? { ...member, default: shared[name] } : member,
    ]);
  return { ...schema, properties: Object.fromEntries(members) };
}
