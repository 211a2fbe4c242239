// Watches the document and every shadow root, closed ones included.

import { replaceMethod } from "./natives.js";

/** @type {Set<Document | ShadowRoot>} */
const knownRoots = new Set();
/** @type {[string, (element: any) => void][]} */
const elementWatchers = [];
/** @type {((node: Node) => void)[]} */
const contentWatchers = [];
/** @type {((element: Element) => void)[]} */
const styleWatchers = [];
/** @type {MutationObserver} */
let domObserver;

/** @type {WeakMap<object, Set<string>>} */
const listenedTypes = new WeakMap();

/** Whether the page has ever added such a listener. @param {object} target @param {RegExp} type */
export function isListeningFor(target, type) {
  return [...(listenedTypes.get(target) ?? [])].some((each) => type.test(each));
}

export function liveRoots() {
  return [...knownRoots].filter((root) => root.isConnected);
}

/** @param {string} selector @param {(element: any) => void} callback May hear of one twice. */
export function onElementAdded(selector, callback) {
  elementWatchers.push([selector, callback]);
}

/** @param {(node: Node) => void} callback Given each added subtree and each changed text. */
export function onContent(callback) {
  contentWatchers.push(callback);
}

/** @param {(element: Element) => void} callback */
export function onStyleAttribute(callback) {
  styleWatchers.push(callback);
}

/** @param {Node} node */
function announce(node) {
  for (const callback of contentWatchers) callback(node);
  if (!(node instanceof Element || node instanceof ShadowRoot)) return;
  for (const [selector, callback] of elementWatchers) {
    if (node instanceof Element && node.matches(selector)) callback(node);
    if (node.firstElementChild) node.querySelectorAll(selector).forEach(callback);
  }
}

/** @param {Document | ShadowRoot} root */
function watchRoot(root) {
  knownRoots.add(root);
  domObserver.observe(root, {
    childList: true,
    characterData: true,
    attributeFilter: ["style"],
    subtree: true,
  });
}

/** Shadow roots that the parser made, with no call to attachShadow. @param {ParentNode} parent */
function findDeclaredRoots(parent) {
  for (const { shadowRoot } of parent.querySelectorAll("*")) {
    if (!shadowRoot) continue;
    if (!knownRoots.has(shadowRoot)) {
      watchRoot(shadowRoot);
      announce(shadowRoot);
    }
    findDeclaredRoots(shadowRoot);
  }
}

/** A frame's window can outlive its first, empty document. */
export function watchCurrentDocument() {
  watchRoot(document);
  document.addEventListener("DOMContentLoaded", () => findDeclaredRoots(document));
}

export function watchDom() {
  domObserver = new MutationObserver((records) => {
    for (const record of records) {
      if (record.type === "characterData") announce(record.target);
      if (record.type === "childList") record.addedNodes.forEach(announce);
      if (record.type !== "attributes") continue;
      for (const callback of styleWatchers) callback(/** @type {Element} */ (record.target));
    }
  });
  replaceMethod(EventTarget.prototype, "addEventListener", (original, self, args) => {
    const target = self ?? globalThis;
    original.apply(target, args);
    listenedTypes.set(target, (listenedTypes.get(target) ?? new Set()).add(String(args[0])));
  });
  replaceMethod(Element.prototype, "attachShadow", (original, self, args) => {
    const root = original.apply(self, args);
    watchRoot(root);
    return root;
  });
}
