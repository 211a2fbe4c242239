// Small helpers for the page. Text from a source only ever becomes a text node.

import { Failure } from "./api.js";

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {(Node | string | null | undefined | false)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {Element} button @param {boolean} isPressed */
export const setPressed = (button, isPressed) =>
  button.setAttribute("aria-pressed", String(isPressed));

/** Buttons of which one is pressed. @param {Element} group @param {[any, string][]} choices @param {unknown} chosen @param {(value: any) => void} choose */
export function showChoices(group, choices, chosen, choose) {
  const hadFocus = group.contains(document.activeElement);
  const buttons = choices.map(([value, label]) => {
    const button = make("button", { type: "button", onclick: () => choose(value) }, label);
    setPressed(button, value === chosen);
    return button;
  });
  group.replaceChildren(...buttons);
  if (hadFocus) buttons[choices.findIndex(([value]) => value === chosen)]?.focus();
}

/** @param {HTMLElement} box @param {unknown} [error] None hides the box. */
export function showProblem(box, error) {
  box.hidden = !error;
  if (!(error instanceof Error)) return;
  const fix = error instanceof Failure && error.fix;
  box.replaceChildren(make("strong", {}, error.message), fix ? make("span", {}, fix) : "");
}

let noticeTimer = 0;

/** A passing word. @param {unknown} news Text, or an error. */
export function notify(news) {
  const box = byId("notice");
  box.className = news instanceof Error ? "problem" : "";
  if (news instanceof Error) showProblem(box, news);
  else Object.assign(box, { hidden: false, textContent: news });
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => Object.assign(box, { hidden: true }), 8000);
}

/**
 * Run work in place of a control's default, once at a time, and show how it fails.
 * @param {string} id @param {string} type @param {() => unknown} work @param {HTMLElement} [problemBox]
 */
export function handle(id, type, work, problemBox) {
  const control = byId(id);
  control.addEventListener(type, async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      if (problemBox) showProblem(problemBox);
      await work();
    } catch (error) {
      if (problemBox) showProblem(problemBox, error);
      else notify(error);
    } finally {
      control.removeAttribute("aria-busy");
    }
  });
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** `brand_color` as "Brand color". @param {string} name */
export const spelledOut = (name) =>
  name.replace(/[_-]+/g, " ").replace(/^./, (first) => first.toUpperCase());
