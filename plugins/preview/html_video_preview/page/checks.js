// What `check` finds. Each finding leads to its moment.

import { post } from "./api.js";
import { byId, clockTime, handle, make, spelledOut } from "./dom.js";

const INVITATION = "Finds text that is cut off, faint or hurried.";

/** @param {import("./session.js").Session} session @param {import("./player.js").Player} player */
export function setUpChecks(session, player) {
  const state = byId("check-state");
  const OUTDATED = "The video has changed since this check.";
  let hasResult = false;

  /** @param {any} finding */
  const rowOf = ({ severity, code, message, time_sec, fix }) =>
    make(
      "li",
      {},
      make(
        "button",
        { type: "button", className: severity, onclick: () => player.seekTime(time_sec) },
        make("strong", {}, spelledOut(code), make("time", {}, clockTime(time_sec))),
        make("span", {}, message),
        make("span", { className: "quiet" }, fix),
      ),
    );

  async function run() {
    state.textContent = "Checking…";
    await session.settled();
    const { revision } = session;
    const { findings } = await post("document/check").finally(() => {
      state.textContent = INVITATION;
    });
    hasResult = true;
    byId("findings").replaceChildren(...findings.map(rowOf));
    const count = `${findings.length || "No"} finding${findings.length === 1 ? "" : "s"}`;
    state.textContent = revision === session.revision ? count : OUTDATED;
  }

  handle("run-check", "click", run, byId("check-problem"));
  session.on("revision", () => {
    if (hasResult) state.textContent = OUTDATED;
  });
  session.on("open", () => {
    hasResult = false;
    state.textContent = INVITATION;
    byId("findings").replaceChildren();
  });
}
