/** @typedef {{text: string, scope: string}} Token */

/**
 * The page loads highlight.js with a script tag; these are the parts in use.
 * @type {{
 *   getLanguage(name: string): {name: string} | undefined,
 *   listLanguages(): string[],
 *   highlight(code: string, options: {language: string}): {value: string},
 *   highlightAuto(code: string): {value: string},
 * }}
 */
const hljs = Reflect.get(globalThis, "hljs");

/**
 * @param {string} code
 * @param {{language?: string, filename?: string}} hints
 */
function markUp(code, { language, filename }) {
  if (language && !hljs.getLanguage(language)) {
    const known = hljs.listLanguages().join(", ");
    throw new Error(`language: "${language}" cannot be coloured. Use the nearest of ${known}.`);
  }
  const name = language || filename?.split(/[./\\]/).at(-1);
  return name && hljs.getLanguage(name)
    ? hljs.highlight(code, { language: name }).value
    : hljs.highlightAuto(code).value;
}

/**
 * The code's lines, each as runs of text with the class that highlight.js gives them.
 * @param {string} code
 * @param {{language?: string, filename?: string}} hints
 */
export function highlightLines(code, hints) {
  // The markup is parsed apart from the page, and only its text and classes are kept.
  const markup = `<div>${markUp(code.replace(/\r\n?/g, "\n").trimEnd(), hints)}</div>`;
  const parsed = new DOMParser().parseFromString(markup, "text/html");
  const walker = parsed.createTreeWalker(parsed.body, NodeFilter.SHOW_TEXT);
  /** @type {Token[][]} */
  const lines = [[]];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const scope = node.parentElement?.className ?? "";
    for (const [index, text] of String(node.textContent).split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ text, scope });
    }
  }
  return lines;
}
