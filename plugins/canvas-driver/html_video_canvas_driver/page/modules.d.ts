// What the bundler gives to an engine's page script. Upstream's packages are not installed here.

declare module "html-video:driver" {
  export const play: typeof import("./play.js").play;
  export const metaFile: typeof import("./play.js").metaFile;
}
declare module "html-video:d3";
declare module "html-video:project";
declare module "html-video:project-meta";
declare module "@revideo/2d";
declare module "@revideo/core" {
  // biome-ignore lint/suspicious/noExplicitAny: its private members have no types
  const core: any;
  export = core;
}
declare module "@motion-canvas/core" {
  // biome-ignore lint/suspicious/noExplicitAny: its private members have no types
  const core: any;
  export = core;
}
