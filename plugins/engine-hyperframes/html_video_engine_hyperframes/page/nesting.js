// The runtime loads only the sub-compositions that are in the page when it starts. So deeper hosts
// are put there first, and each moves to its place once its parent is mounted, before scripts run.
(() => {
  const HOSTS = "[data-composition-src]";

  /** The hosts in a file. It cannot wait, since the runtime starts in this same event. @param {string} file */
  function hostsIn(file) {
    const request = new XMLHttpRequest();
    request.open("GET", file, false);
    request.send();
    const parsed = new DOMParser().parseFromString(request.responseText, "text/html");
    return [...(parsed.querySelector("template")?.content ?? parsed).querySelectorAll(HOSTS)];
  }

  /** @param {Element} host @param {Element} place @param {Element} parent */
  function moveInto(host, place, parent) {
    if (place.parentElement !== parent) return place.replaceWith(host);
    // The runtime skips the scripts of a parent whose own children have been replaced.
    for (const name of place.getAttributeNames()) place.removeAttribute(name);
    place.setAttribute("style", "display: contents");
    place.append(host);
  }

  /** @param {Element} parent @param {string[]} outerFiles */
  function hoistHostsOf(parent, outerFiles) {
    const file = parent.getAttribute("data-composition-src") ?? "";
    if (outerFiles.includes(file))
      throw new Error(`The sub-composition ${file} contains itself. Remove that reference.`);
    const hosts = hostsIn(file).map((host) => document.body.appendChild(document.importNode(host)));
    if (!hosts.length) return;
    const observer = new MutationObserver(() => {
      const places = parent.querySelectorAll(HOSTS);
      if (!places.length) return;
      observer.disconnect();
      for (const [index, host] of hosts.entries()) moveInto(host, places[index], parent);
    });
    observer.observe(parent, { childList: true });
    for (const host of hosts) hoistHostsOf(host, [...outerFiles, file]);
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const host of document.querySelectorAll(HOSTS)) hoistHostsOf(host, []);
  });
})();
