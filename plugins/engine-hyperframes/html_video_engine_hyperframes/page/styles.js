// The styles that Hyperframes puts before a composition's own.
(() => {
  const FOR_ALL = "* { text-rendering: geometricPrecision }";
  const FOR_FRAGMENTS = `* { margin: 0; padding: 0; box-sizing: border-box }
    body { overflow: hidden; background: black; font-family: Inter, sans-serif }`;
  const textContent = FOR_ALL + (document.doctype ? "" : FOR_FRAGMENTS);
  document.head.prepend(Object.assign(document.createElement("style"), { textContent }));
})();
