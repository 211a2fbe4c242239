// The Render dialog. A render goes on when it is closed.

import { call, Failure, post } from "./api.js";
import { byId, handle, make, showProblem, spelledOut } from "./dom.js";

// A folder cannot be downloaded.
const FOLDER_FORMATS = ["png-sequence"];

/** @param {import("./session.js").Session} session */
export function setUpExport(session) {
  const [dialog, format] = [byId("export"), byId("format")];
  let lastStatus = "";

  async function open() {
    if (!session.document) return;
    const { engine, formats, default_format } = session.document;
    const { engines } = await call("list-engines");
    /** @type {string[]} */
    const offered = engines
      .find((/** @type {any} */ { id }) => id === engine)
      .capabilities.output_formats.filter(
        (/** @type {string} */ id) =>
          !FOLDER_FORMATS.includes(id) && (!formats.length || formats.includes(id)),
      );
    const chosen = offered.includes(format.value) ? format.value : default_format;
    format.replaceChildren(...offered.map((id) => make("option", { selected: id === chosen }, id)));
    dialog.showModal();
  }

  async function start() {
    await session.settled();
    await post("export/start", { format: format.value, quality: byId("quality").value });
  }

  handle("open-export", "click", open);
  handle("start-export", "click", start, byId("export-problem"));
  handle("cancel-export", "click", () => post("export/cancel"));
  byId("close-export").onclick = () => dialog.close();
  session.on("open", () => format.replaceChildren());

  session.on("status", () => {
    const state = session.status?.export ?? { status: "" };
    const [isRunning, isDone] = [state.status === "running", state.status === "ok"];
    byId("open-export").textContent = isRunning ? `Rendering ${state.pct}%` : "Render";
    byId("export-options").disabled = byId("start-export").hidden = isRunning;
    byId("cancel-export").hidden = !isRunning;
    byId("download").hidden = !isDone;
    Object.assign(byId("export-progress"), { hidden: !isRunning, value: state.pct ?? 0 });
    byId("start-export").className = isDone ? "" : "primary";
    byId("start-export").textContent = isDone ? "Render again" : "Start";
    byId("export-state").textContent = describe(state);
    if (state.status === lastStatus) return;
    lastStatus = state.status;
    const hasFailed = state.status === "error" && state.error !== "cancelled";
    showProblem(byId("export-problem"), hasFailed && new Failure(state));
    if (dialog.open)
      byId(isRunning ? "cancel-export" : isDone ? "download" : "start-export").focus();
  });
}

/** @param {any} state */
function describe(state) {
  if (state.status === "running") {
    const count = state.total_frames ? `: frame ${state.frame} of ${state.total_frames}` : "…";
    return spelledOut(state.stage) + count;
  }
  if (state.status === "ok") {
    const size = `${state.file_size_mb.toFixed(2)} MB`;
    return `Wrote ${state.output_path}\n${state.width}×${state.height} · ${state.duration_sec} s · ${size}`;
  }
  return state.error === "cancelled"
    ? "Cancelled. Nothing was written."
    : "The video is written to a new file in the working directory.";
}
