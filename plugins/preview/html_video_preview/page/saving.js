// Saving the variables file, and not leaving edits behind by accident.

import { post } from "./api.js";
import { byId, handle } from "./dom.js";

/** @param {import("./session.js").Session} session */
export function setUpSaving(session) {
  const [form, name] = [byId("saving"), byId("file-name")];
  let offered = "";

  handle("saving", "submit", async () => {
    if (!byId("variables-problem").hidden) throw new Error("Nothing was saved: correct the JSON.");
    await session.settled();
    await post("document/save", { text: name.value });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault(); // Even with nothing to save: the browser would offer to save the page.
    if (!form.hidden) form.requestSubmit();
  });
  window.addEventListener("beforeunload", (event) => session.hasUnsaved && event.preventDefault());

  session.on("document", () => {
    if (!session.document) return;
    const { engine, vars_file, new_name, folder } = session.document;
    form.hidden = engine === null || engine === "storyboard";
    if (offered !== (vars_file ?? new_name)) {
      offered = vars_file ?? new_name;
      name.value = offered;
    }
    name.title = `In ${folder}`;
    byId("save-state").textContent = session.hasUnsaved ? "Edited" : vars_file ? "Saved" : "";
  });
}
