// In a format with transparency, Hyperframes clears the page's background, and keeps the root's.
(() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html, body { background: none !important }");
  document.adoptedStyleSheets.push(sheet);
})();
