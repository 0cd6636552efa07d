// Adds things to a scene that is already on screen, by markup or by createElement and properties.

const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** What a script would assign where markup has this text. */
function typed(text) {
  const numbers = text.split(' ').map(Number);
  if (!text) return true;
  return numbers.some(Number.isNaN) ? text : numbers.length > 1 ? numbers : numbers[0];
}

function create(original) {
  if (!original.localName?.includes('-')) return document.importNode(original, true);
  const element = document.createElement(original.localName);
  for (const { name, value } of original.attributes) element[camelCase(name)] = typed(value);
  element.append(...[...original.childNodes].map(create));
  return element;
}

export const ROUTES = {
  markup: {
    set: (element, name, text) => element.setAttribute(name, text),
    make: (text) => document.createRange().createContextualFragment(text).childNodes,
  },
  properties: {
    set: (element, name, text) => (element[camelCase(name)] = typed(text)),
    make: (innerHTML) =>
      [...Object.assign(document.createElement('template'), { innerHTML }).content.childNodes].map(create),
  },
};

/**
 * A state has attributes for the `scene` and the `mesh`, and markup to put `inside` the mesh, `around` it and `after` it.
 * Returns a function that takes the scene back.
 */
export function enter(scene, mesh, state, { set, make }) {
  const undo = [];
  for (const [element, attributes = {}] of [
    [scene, state.scene],
    [mesh, state.mesh],
  ]) {
    for (const [name, text] of Object.entries(attributes)) {
      const property = camelCase(name);
      if (!(property in element)) throw new Error(`<${element.localName}> has no ${name}.`);
      const old = element[property];
      undo.push(() => (element[property] = old));
      set(element, name, text);
    }
  }
  const [inside, around, after] = [state.inside, state.around, state.after].map((text = '') => [...make(text)]);
  mesh.append(...inside);
  scene.append(...around, ...after);
  if (around.length) [around[0], ...around[0].querySelectorAll(':not(script, effect-pass)')].at(-1).append(mesh);
  return () => {
    if (around.length) scene.prepend(mesh);
    for (const node of [...inside, ...around, ...after]) node.remove();
    for (const step of undo) step();
  };
}
