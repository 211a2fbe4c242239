// Joins the studio's parts, and switches between the gallery and the editor.

import { get, post } from "./api.js";
import { setUpChat } from "./chat.js";
import { setUpChecks } from "./checks.js";
import { byId, notify } from "./dom.js";
import { setUpExecutors } from "./executors.js";
import { setUpExport } from "./export.js";
import { Gallery } from "./gallery.js";
import { Player } from "./player.js";
import { setUpSaving } from "./saving.js";
import { Scenes } from "./scenes.js";
import { Session } from "./session.js";
import { setUpTabs } from "./tabs.js";
import { setUpTransport } from "./transport.js";
import { VariablesPanel } from "./variables.js";

const session = new Session();
const player = new Player(byId("picture"), byId("sound"));
const variables = new VariablesPanel();
const scenes = new Scenes(player, variables);
const gallery = new Gallery(chooseTemplate);

const isStoryboard = () => session.document?.engine === "storyboard";

/** @param {"gallery" | "editor"} view */
function switchTo(view) {
  const isGallery = view === "gallery";
  byId("gallery").hidden = !isGallery;
  byId("editor").hidden = byId("to-gallery").hidden = isGallery;
  byId("to-editor").hidden = !(isGallery && session.document);
  byId("open-export").hidden = isGallery || !session.document?.engine;
  if (isGallery) {
    if (player.isPlaying) player.pause();
    gallery.show(isStoryboard() ? "Add a scene" : "Start from a template").catch(notify);
  } else {
    byId("play").focus({ preventScroll: true, focusVisible: false });
  }
}

/** @param {string} template */
async function chooseTemplate(template) {
  if (isStoryboard()) {
    await scenes.add(template);
    switchTo("editor");
  } else if (!session.hasUnsaved || confirm("Leave the variables that are not saved?")) {
    await post("document/open", { text: template });
  }
}

session.whenShown = () => player.whenShown();
session.on("open", () => {
  const { title = "", path = "", engine = null } = session.document ?? {};
  document.title = `${title && `${title} · `}html-video studio`;
  Object.assign(byId("title"), { textContent: title, title: path });
  Object.assign(byId("engine"), { textContent: engine, hidden: !engine });
  player.reset();
  scenes.reset(isStoryboard());
  variables.showNothing(engine ? "" : "A video file has no variables.");
  switchTo(session.document ? "editor" : "gallery");
});
session.on("document", () => {
  if (!session.document?.engine || isStoryboard()) return;
  const { schema, values } = session.document;
  variables.show({ name: "", schema, values, change: (values) => session.edit({ values }) });
});
session.on("revision", () => {
  player.load(session.revision);
  if (isStoryboard()) scenes.refresh();
});
session.on("status", () => {
  byId("offline").hidden = Boolean(session.status);
});
player.addEventListener("change", () => player.isPlaying || variables.markProblems(player.problem));

byId("to-gallery").onclick = byId("add-scene").onclick = () => switchTo("gallery");
byId("to-editor").onclick = () => switchTo("editor");
setUpTabs();
setUpTransport(session, player);
setUpSaving(session);
setUpChecks(session, player);
setUpExport(session);
setUpChat(session);
session.follow();

const features = await get("features");
byId("chat-tab").hidden = !features.assistant;
if (features.executors) setUpExecutors(variables).catch(notify);
