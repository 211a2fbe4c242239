/**
 * The page loads d3's UMD build with a script tag; this gives the global its types.
 * @type {typeof import("d3")}
 */
export const d3 = Reflect.get(globalThis, "d3");
