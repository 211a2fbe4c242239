// Upstream logs an error and draws on, and waits for ever on media that does not load.

/** @param {string} kind @param {object} details */
export function report(kind, details) {
  /** @type {any} */ (globalThis).htmlVideoReport(JSON.stringify({ kind, ...details }));
}

/** @type {(error: Error) => void} */
let interrupt = () => {};

/** Rejects as soon as any media fails. @template T @param {() => Promise<T>} work @returns {Promise<T>} */
export function unlessMediaFails(work) {
  return new Promise((resolve, reject) => {
    interrupt = reject;
    work().then(resolve, reject);
  });
}

/** Upstream's elements are never in the document, so their errors do not reach it. */
export function watchMedia() {
  const create = document.createElement.bind(document);
  document.createElement = (/** @type {string} */ name, /** @type {any} */ options) => {
    const element = create(name, options);
    if (element instanceof HTMLMediaElement) {
      element.addEventListener("error", () =>
        interrupt(new Error(`The project cannot go on without ${element.src}`)),
      );
    }
    return element;
  };
}

/** @param {any} logger */
export function watchLog(logger) {
  logger.onLogged.subscribe((/** @type {any} */ entry) => {
    const { level, message, stack } = entry;
    if (level === "warn") report("warning", { code: "project-warning", message });
    if (level !== "error") return;
    reportError(
      entry instanceof Error ? entry : Object.assign(new Error(message), stack && { stack }),
    );
  });
}
