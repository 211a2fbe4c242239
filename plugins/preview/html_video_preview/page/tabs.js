// The tabs of the side panel, which the arrow keys move between.

import { byId } from "./dom.js";

export function setUpTabs() {
  /** @type {HTMLElement[]} */
  const tabs = [...byId("tabs").children];

  /** @param {HTMLElement} chosen */
  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
    }
  }

  for (const tab of tabs) {
    tab.onclick = tab.onfocus = () => select(tab);
    tab.onkeydown = ({ key }) => {
      const shown = tabs.filter((each) => !each.hidden);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) shown.at((shown.indexOf(tab) + step) % shown.length)?.focus();
    };
  }
  select(tabs[0]);
}
