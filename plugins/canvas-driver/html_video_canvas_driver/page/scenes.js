// Motion Canvas keeps what its editor sets, such as time events, in a .meta file beside each source.

/** One that is never saved. @param {any} core @param {string} name @param {object} data */
export function metaFile(core, name, data) {
  const file = new core.MetaFile(name);
  file.loadData(data);
  return file;
}

/** What an import with `?scene` gives. @param {any} core @param {any} scene @param {string} name @param {object} meta */
export function adoptScene(core, scene, name, meta) {
  if (!scene.meta) return scene; // Revideo's scenes are complete as they are.
  metaFile(core, name, meta).attach(scene.meta);
  return Object.assign(scene, { name, onReplaced: new core.ValueDispatcher(scene) });
}
