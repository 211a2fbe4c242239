// A form for each action of the project's executors. None runs until it is asked to.

import { call, Failure } from "./api.js";
import { byId, handle, make, notify } from "./dom.js";
import { Form } from "./form.js";
import { isObject } from "./values.js";

/** @typedef {import("./values.js").Values} Values */

/** @param {import("./variables.js").VariablesPanel} variables */
export async function setUpExecutors(variables) {
  const { executors } = await call("executor list");
  /** @type {{ name: string, action: string }[]} */
  const operations = executors.flatMap((/** @type {any} */ { name, actions }) =>
    actions.map((/** @type {string} */ action) => ({ name, action })),
  );
  if (!operations.length) return;

  const menu = byId("operation");
  /** @type {Values} */
  let params = {};
  /** @type {unknown} */
  let data;
  const form = new Form(byId("operation-form"), (values) => {
    params = values;
  });

  async function showOperation() {
    const { name, action } = operations[menu.selectedIndex];
    const { description, params_schema } = (await call("executor inspect", { name })).actions[
      action
    ];
    params = {};
    byId("operation-purpose").textContent = description;
    byId("reply").hidden = byId("use-reply").hidden = true;
    form.show(schemaOf(params_schema), params);
  }

  async function run() {
    byId("reply").hidden = byId("use-reply").hidden = true;
    const operation = operations[menu.selectedIndex];
    const reply = await call("executor call", { ...operation, params: JSON.stringify(params) });
    if (reply.status !== "success") throw new Failure(reply);
    data = reply.data;
    Object.assign(byId("reply"), { hidden: false, textContent: JSON.stringify(data, null, 2) });
    byId("use-reply").hidden = !(isObject(data) && variables.isEditable);
  }

  menu.append(...operations.map(({ name, action }) => make("option", {}, `${name}: ${action}`)));
  menu.onchange = () => showOperation().catch(notify);
  handle("run-operation", "click", run, byId("operation-problem"));
  handle("use-reply", "click", () => isObject(data) && variables.merge(data));
  await showOperation();
  byId("executors-tab").hidden = false;
}

/** An executor's types, such as `number[]?`, as JSON Schema. @param {Record<string, string>} types */
function schemaOf(types) {
  const properties = Object.entries(types).map(([name, written]) => {
    const type = written.replace(/\?$/, "");
    if (type.endsWith("[]")) return [name, { type: "array", items: { type: type.slice(0, -2) } }];
    return [name, type === "unknown" ? {} : { type }];
  });
  return {
    properties: Object.fromEntries(properties),
    required: Object.keys(types).filter((name) => !types[name].endsWith("?")),
  };
}
