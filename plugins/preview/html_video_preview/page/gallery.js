// The templates, to browse or to search by intent.

import { call, posterOf } from "./api.js";
import { byId, make, notify, showChoices, spelledOut } from "./dom.js";

const TYPING_PAUSE_MILLISECONDS = 120;

export class Gallery {
  /** @type {Map<string, { category: string | null, card: HTMLElement }>} */
  #entries = new Map();
  /** @type {string[] | null} The ids that a search found, the best first. */
  #found = null;
  /** @type {string | null} */
  #category = null;
  #choose;

  /** @param {(template: string) => Promise<unknown>} choose */
  constructor(choose) {
    this.#choose = choose;
    let timer = 0;
    byId("search").oninput = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => this.#search().catch(notify), TYPING_PAUSE_MILLISECONDS);
    };
  }

  /** @param {string} heading */
  async show(heading) {
    byId("gallery-heading").textContent = heading;
    byId("search").focus();
    const { templates } = await call("list-templates");
    this.#entries = new Map(
      templates.map((/** @type {any} */ template) => [
        template.id,
        { category: template.category, card: this.#cardOf(template) },
      ]),
    );
    this.#draw();
  }

  async #search() {
    const intent = byId("search").value;
    const answer = intent.trim() && (await call("search-templates", { intent, top: 24 }));
    if (intent !== byId("search").value) return;
    // Search goes by whole words, and a name may be half typed.
    const named = [...this.#entries.keys()].filter((id) =>
      id.replaceAll("-", " ").includes(intent.trim().toLowerCase().replaceAll("-", " ")),
    );
    const matched = answer?.matches?.map((/** @type {any} */ match) => match.id);
    this.#found = matched ? [...new Set([...matched, ...named])] : null;
    this.#draw();
  }

  #draw() {
    const categories = new Set([...this.#entries.values()].flatMap((each) => each.category ?? []));
    /** @type {[string | null, string][]} */
    const choices = [null, ...[...categories].sort()].map((each) => [
      each,
      spelledOut(each ?? "all"),
    ]);
    showChoices(byId("categories"), choices, this.#category, (category) => {
      this.#category = category;
      this.#draw();
    });
    const cards = (this.#found ?? [...this.#entries.keys()])
      .flatMap((id) => this.#entries.get(id) ?? [])
      .filter(({ category }) => !this.#category || category === this.#category)
      .map(({ card }) => card);
    byId("cards").replaceChildren(...cards);
    byId("no-cards").hidden = cards.length > 0;
  }

  /** @param {any} template */
  #cardOf({ id, name, description, engine, engine_installed, preview_poster }) {
    const note = engine_installed ? engine : `needs ${engine}`;
    const button = make(
      "button",
      { type: "button", className: "card" },
      preview_poster
        ? make("img", { loading: "lazy", alt: "", src: posterOf(id), className: "poster" })
        : make("span", { className: "poster" }),
      make("strong", {}, name, note !== "html" && make("span", { className: "chip" }, note)),
      make("span", { className: "quiet" }, description),
    );
    button.onclick = async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      await this.#choose(id).catch(notify);
      button.ariaBusy = null;
    };
    return make("li", {}, button);
  }
}
