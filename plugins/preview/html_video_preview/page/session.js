// The page's copy of the server's session: it sends edits, and follows what changes there.

import { get, isStale, post } from "./api.js";
import { notify } from "./dom.js";
import { changedKeys, isSame } from "./values.js";

/**
 * @typedef {object} OpenDocument
 * @property {string} title
 * @property {string} path
 * @property {string | null} engine None for a video file.
 * @property {import("./values.js").Values} schema
 * @property {import("./values.js").Values} values
 * @property {import("./values.js").Values} saved_values
 * @property {string | null} vars_file
 * @property {string} new_name
 * @property {string} folder
 * @property {string[]} aspects
 * @property {string | null} aspect
 * @property {number | string | null} duration
 * @property {string[]} formats
 * @property {string} default_format
 */

const RETRY_MILLISECONDS = 2000;
// A page that hangs gives no picture, and the next edit may be its cure.
const LONGEST_PICTURE_MILLISECONDS = 3000;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Events: `open` for another document, `document` for any change to it, `revision`, `status`. */
export class Session extends EventTarget {
  /** @type {OpenDocument | null} */
  document = null;
  /** @type {any} Null while the server cannot be reached. */
  status = null;
  revision = 0;
  /** The next edit waits for this, so that typing never runs ahead of the picture. @type {() => unknown} */
  whenShown = () => {};

  #opening = -1;
  #edition = 0;
  /** @type {import("./values.js").Values} */
  #serversValues = {};
  #hasUnsent = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  get hasUnsaved() {
    return Boolean(this.document && !isSame(this.document.values, this.document.saved_values));
  }

  /** @param {string} type @param {() => void} listener */
  on(type, listener) {
    this.addEventListener(type, listener);
  }

  /** @param {Partial<Pick<OpenDocument, "values" | "aspect" | "duration">>} changes */
  edit(changes) {
    if (!this.document) return;
    Object.assign(this.document, changes);
    this.#hasUnsent = true;
    this.#emit("document");
    this.#inTurn(() => this.#send());
  }

  /** Resolves when the server has every edit so far. */
  settled() {
    return this.#queue;
  }

  async follow() {
    for (;;) {
      try {
        this.status = await get(`status?after=${this.status?.version ?? -1}`);
        this.#inTurn(() => this.#catchUp());
      } catch {
        this.status = null;
      }
      this.#emit("status");
      if (!this.status) await pause(RETRY_MILLISECONDS);
    }
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch(notify);
  }

  async #send() {
    while (this.#hasUnsent && this.document) {
      const { values, aspect, duration } = this.document;
      const edit = { edition: this.#edition, values, aspect, duration };
      this.#hasUnsent = false;
      try {
        const { edition, revision } = await post("document/edit", edit);
        this.#edition = edition;
        this.#serversValues = values;
        this.#reach(revision);
        await Promise.race([this.whenShown(), pause(LONGEST_PICTURE_MILLISECONDS)]);
      } catch (error) {
        if (!isStale(error)) throw error;
        await this.#fetchDocument();
      }
    }
  }

  async #catchUp() {
    if (!this.status) return;
    const { opening, edition, revision } = this.status;
    if (opening > this.#opening || edition > this.#edition) await this.#fetchDocument();
    this.#reach(revision);
  }

  /** What has been typed here, and has not reached the server, stays. */
  async #fetchDocument() {
    const { document, opening, edition, revision } = await get("document");
    const isAnother = opening !== this.#opening;
    const typed = this.document && !isAnother ? this.document.values : this.#serversValues;
    const unsent = changedKeys(this.#serversValues, typed).map((key) => [key, typed[key]]);
    this.#serversValues = document?.values ?? {};
    const values = JSON.stringify({ ...this.#serversValues, ...Object.fromEntries(unsent) });
    this.document = document && { ...document, values: JSON.parse(values) };
    this.#hasUnsent = unsent.length > 0;
    this.#opening = opening;
    this.#edition = edition;
    if (isAnother) this.#emit("open");
    this.#emit("document");
    this.#reach(revision);
  }

  /** @param {number} revision */
  #reach(revision) {
    if (revision <= this.revision) return;
    this.revision = revision;
    this.#emit("revision");
  }

  /** @param {string} type */
  #emit(type) {
    this.dispatchEvent(new Event(type));
  }
}
