// The variables panel: a form, the same values as JSON, and a table from the clipboard.

import { post } from "./api.js";
import { byId, handle, notify, setPressed, showProblem } from "./dom.js";
import { followed } from "./fields.js";
import { Form } from "./form.js";
import { isObject, isSame } from "./values.js";

/**
 * @typedef {import("./values.js").Values} Values
 * @typedef {object} Subject Whose variables are edited: the source's, or a scene's.
 * @property {string} name
 * @property {Values} schema
 * @property {Values} values
 * @property {(values: Values) => void} change
 */

export class VariablesPanel {
  /** @type {Subject | null} */
  #subject = null;
  #prefersJson = false;
  #form = new Form(byId("form"), (values) => this.#change(values));

  constructor() {
    byId("as-form").onclick = () => this.#choose(false);
    byId("as-json").onclick = () => this.#choose(true);
    byId("json").oninput = () => this.#readJson();
    byId("open-paste").onclick = () => byId("paste").showModal();
    byId("close-paste").onclick = () => byId("paste").close();
    handle("paste-form", "submit", () => this.#usePasted(), byId("paste-problem"));
  }

  get isEditable() {
    return this.#subject !== null;
  }

  /** @param {Subject} subject */
  show(subject) {
    const before = this.#subject;
    this.#subject = subject;
    const isShown =
      before?.name === subject.name &&
      isSame(before.values, subject.values) &&
      isSame(before.schema, subject.schema);
    if (!isShown) this.#draw();
  }

  /** @param {string} reason */
  showNothing(reason) {
    this.#subject = null;
    byId("no-variables").textContent = reason;
    this.#draw();
  }

  /** Set these variables, and keep the others. @param {Values} values */
  merge(values) {
    this.#change({ ...this.#subject?.values, ...values });
    this.#draw();
  }

  /** @param {unknown} problem */
  markProblems(problem) {
    this.#form.markProblems(problem instanceof Error ? problem.message : "");
  }

  /** @param {boolean} prefersJson */
  #choose(prefersJson) {
    this.#prefersJson = prefersJson;
    this.#draw();
  }

  /** @param {Values} values */
  #change(values) {
    if (!this.#subject || isSame(values, this.#subject.values)) return;
    this.#subject.values = values;
    this.#subject.change(values);
  }

  #draw() {
    const { name = "", schema = {}, values = {} } = this.#subject ?? {};
    const members = Object.values(schema.properties ?? {}).map((each) => followed(each, schema));
    const isJson = this.isEditable && (this.#prefersJson || !members.length);
    const isForm = this.isEditable && !isJson;
    byId("subject").textContent = name;
    byId("no-variables").hidden = this.isEditable;
    byId("open-paste").hidden = !members.some((member) => member["x-table"]);
    byId("as-form").disabled = !members.length;
    byId("as-json").disabled = !this.isEditable;
    setPressed(byId("as-form"), isForm);
    setPressed(byId("as-json"), isJson);
    byId("form").hidden = !isForm;
    byId("json").hidden = !isJson;
    showProblem(byId("variables-problem"));
    if (isJson) byId("json").value = JSON.stringify(values, null, 2);
    if (isForm) this.#form.show(schema, values);
  }

  #readJson() {
    try {
      const values = JSON.parse(byId("json").value);
      if (!isObject(values)) throw new Error('Write the variables as {"name": value}.');
      showProblem(byId("variables-problem"));
      this.#change(values);
    } catch (error) {
      showProblem(byId("variables-problem"), error);
    }
  }

  async #usePasted() {
    const table = await post("table", {
      text: byId("pasted").value,
      schema: this.#subject?.schema,
    });
    this.merge({ ...table.units, ...table.rows });
    byId("paste").close();
    byId("pasted").value = "";
    if (table.notes.length) notify(table.notes.join(" "));
  }
}
