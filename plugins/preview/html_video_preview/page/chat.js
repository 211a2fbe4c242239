// The assistant's panel. The conversation is the server's, so it survives a reload.

import { post } from "./api.js";
import { byId, handle, make, notify } from "./dom.js";

/** @param {import("./session.js").Session} session */
export function setUpChat(session) {
  const [message, messages, key] = ["message", "messages", "key-text"].map(byId);
  let drawn = "";

  handle("make-storyboard", "click", async () => {
    await session.settled();
    await post("storyboard/new");
  });
  handle("composer", "submit", async () => {
    await post("chat/send", { text: message.value });
    message.value = "";
  });
  handle("key-form", "submit", async () => {
    const given = { provider: byId("provider").value, key: key.value };
    key.value = "";
    await post("chat/key", given);
    byId("key").open = false;
    notify("The key is stored.");
  });
  handle("stop-chat", "click", () => post("chat/stop"));
  handle("undo-chat", "click", () => post("chat/undo"));
  for (const button of byId("pending").querySelectorAll("button")) {
    button.onclick = () => post("chat/answer", { word: button.value }).catch(notify);
  }
  message.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("send").click();
  };

  session.on("status", () => {
    const chat = session.status?.chat;
    byId("needs-storyboard").hidden = Boolean(chat);
    byId("conversation").hidden = !chat;
    if (!chat) return;
    const { events, pending, percent, is_running, can_undo } = chat;
    const focused = document.activeElement;
    byId("send").disabled = is_running;
    byId("stop-chat").hidden = !is_running;
    byId("undo-chat").disabled = is_running || !can_undo;
    byId("pending").hidden = !pending;
    const hasGone = focused?.matches(":disabled") || focused?.closest("[hidden]");
    if (hasGone && byId("conversation").contains(focused)) message.focus();
    byId("pending-items").replaceChildren(
      ...(pending ?? []).map((/** @type {string} */ item) => make("li", {}, item)),
    );
    const progress = byId("chat-progress");
    progress.hidden = !is_running || Boolean(pending);
    if (percent === null) progress.removeAttribute("value");
    else progress.value = percent;
    if (drawn !== JSON.stringify(events)) {
      drawn = JSON.stringify(events);
      messages.replaceChildren(...events.map(lineOf));
      if (events.at(-1)?.code === "missing-key") byId("key").open = true;
    }
    if (is_running) messages.scrollTop = messages.scrollHeight;
  });
}

/** @param {any} said */
function lineOf(said) {
  switch (said.event) {
    case "step": {
      const count = make("span", {}, `${said.number}/${said.limit}`);
      return make("li", { className: said.ok ? "step" : "step failed" }, count, said.summary);
    }
    case "error":
      return make("li", { className: "problem" }, make("strong", {}, said.message), said.fix);
    case "undone":
      return make("li", { className: "quiet" }, "The conversation's edits were undone.");
    default:
      return make("li", { className: said.event }, said.text);
  }
}
