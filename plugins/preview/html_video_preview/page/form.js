// A form for a JSON Schema, built by Jedison.

import { upload } from "./api.js";
import { make, notify } from "./dom.js";
import { fieldsOf } from "./fields.js";

/** @typedef {import("./values.js").Values} Values */

const { Jedison } = /** @type {any} */ (window);

/** @type {WeakMap<object, unknown[]>} */
const laidOut = new WeakMap();

/**
 * Jedison lays out a parent again at every keystroke in it, which takes the focus away and breaks
 * typing through an input method. It need do so only when the children are others.
 * @param {any} editor
 */
function hasNewChildren(editor) {
  const [before, now] = [laidOut.get(editor), [...editor.instance.children]];
  laidOut.set(editor, now);
  return before?.length !== now.length || now.some((child, index) => child !== before[index]);
}

class GroupEditor extends Jedison.EditorObject {
  refreshUI() {
    if (hasNewChildren(this)) super.refreshUI();
  }
}

class ListEditor extends Jedison.EditorArray {
  refreshUI() {
    if (hasNewChildren(this)) super.refreshUI();
  }
}

/** Text, with the browser's own chooser of a file or a colour beside it. */
class PickerEditor extends Jedison.EditorStringInput {
  static resolves = (/** @type {Values} */ schema) => Boolean(schema["x-picker"]);

  build() {
    super.build();
    const { input } = this.control;
    const set = (/** @type {string} */ text) => this.instance.setValue(text, true, "user");
    const row = make("div", { className: "picker" });
    input.replaceWith(row);
    if (this.instance.schema["x-picker"] === "colour") {
      const swatch = make("input", { type: "color", ariaLabel: "Pick a colour" });
      swatch.oninput = () => set(swatch.value);
      this.control.swatch = swatch;
      row.append(input, swatch);
    } else {
      const chooser = make("input", { type: "file", hidden: true });
      chooser.onchange = () => chooser.files?.[0] && upload(chooser.files[0]).then(set, notify);
      const button = make("button", { type: "button", onclick: () => chooser.click() }, "Choose");
      row.append(input, button, chooser);
      // The end of a path is what tells it from the others.
      const showEnd = () => requestAnimationFrame(() => input.scrollTo(input.scrollWidth, 0));
      input.addEventListener("blur", showEnd);
      showEnd();
    }
  }

  refreshUI() {
    super.refreshUI();
    const colour = this.instance.getValue().replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
    if (this.control.swatch) {
      this.control.swatch.value = /^#[\da-f]{6}$/i.test(colour) ? colour : "#3a3f4b";
    }
  }
}

/** A row's buttons are made anew when it moves or goes, so the focus is handed on. @param {Event} click */
function followRow(click) {
  const button = /** @type {Element} */ (click.target).closest(".jedi-array-item button");
  const [row, list] = [button?.closest(".jedi-array-item"), button?.closest(".list")];
  const steps = { "jedi-array-move-up": -1, "jedi-array-move-down": 1, "jedi-array-delete": 0 };
  const action = Object.entries(steps).find(([name]) => button?.classList.contains(name));
  if (!(row && list && action)) return;
  const rows = () => [...list.querySelectorAll(".jedi-array-item")];
  const index = rows().indexOf(row) + action[1];
  setTimeout(() => {
    const next = rows()[index] ?? rows().at(-1);
    const heir =
      next?.querySelector(`.${action[0]}:enabled`) ??
      next?.querySelector("textarea, select, input[type=text]") ??
      list.querySelector(".jedi-array-add");
    if (heir instanceof HTMLElement && document.activeElement === document.body) heir.focus();
  });
}

class Editor extends Jedison.Create {
  /** @param {Values} options */
  constructor(options) {
    super({
      theme: new Jedison.Theme(),
      customEditors: [PickerEditor, GroupEditor, ListEditor],
      showErrors: "input",
      card: false,
      objectAdd: false,
      arrayAdd: false,
      arrayFooterAdd: true,
      arrayFooterButtonsPosition: "left",
      arrayDeleteConfirm: false,
      enforceEnum: false,
      purifyHtml: false, // fields.js has escaped it.
      translations: { en: { arrayAdd: "Add row" } },
      ...options,
    });
  }

  refreshFocus() {} // It is not lost.
}

export class Form {
  /** @type {any} */
  #editor;
  #container;
  #onChange;

  /** @param {HTMLElement} container @param {(values: Values) => void} onChange */
  constructor(container, onChange) {
    this.#container = container;
    this.#onChange = onChange;
    container.addEventListener("click", followRow, { capture: true });
  }

  /** @param {Values} schema @param {Values} values */
  show(schema, values) {
    const container = this.#container;
    const fields = fieldsOf(schema, values);
    const focused = container.contains(document.activeElement) && document.activeElement?.id;
    this.#editor?.destroy();
    const data = fields.toForm(values);
    const editor = new Editor({ container, id: container.id, schema: fields.schema, data });
    this.#editor = editor;
    let current = values;
    editor.on("change", () => {
      current = /** @type {Values} */ (fields.fromForm(editor.getValue(), current));
      this.#onChange(current);
    });
    editor.on("item-add", (/** @type {string} */ _by, /** @type {any} */ row) =>
      row.ui.control.container.querySelector("textarea, select, input[type=text]")?.focus(),
    );
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {string} message The server's, which begins each problem with its variable's name. */
  markProblems(message) {
    const names = message.split("; ").map((problem) => problem.match(/^[^:.[]+/)?.[0]);
    for (const field of this.#container.querySelectorAll("[data-level='1']")) {
      field.classList.toggle("faulty", names.includes(field.getAttribute("data-name") ?? ""));
    }
  }
}
