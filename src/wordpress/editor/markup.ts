// Reads and changes a scene's markup.
import { attributeOf, catalogue, isEffect, isNode, MESH, SCENE } from '../../../docs/playground/markup/catalogue.ts';
import { sanitise, type Sanitised } from '../../../docs/playground/markup/sanitise.ts';
import { withoutScriptTag } from '../../../docs/playground/markup/snippet.ts';

/** An inert tree, with nothing that runs script, nor a style sheet, which would restyle the whole site. */
export function parse(markup: string): Sanitised {
  const { body, removed } = sanitise(withoutScriptTag(markup));
  const sheets = body.querySelectorAll('style');
  for (const sheet of sheets) sheet.remove();
  return { body, removed: sheets.length ? [...removed, '<style>'] : removed };
}

export const elementsIn = (body: Element): Element[] =>
  [...body.querySelectorAll('*')].filter(({ localName }) => catalogue.has(localName));

/** The effects that need no shader to be written. */
export const readyEffects = (): string[] =>
  [...catalogue.keys()].filter((tag) => isEffect(tag) && !attributeOf(tag, 'shader'));

/** Puts a model in place of the first one, or in a new scene. */
export function setModel(body: Element, name: string): void {
  if (!body.querySelector(SCENE)) body.innerHTML = `<${SCENE} camera-controls>\n  <${MESH}></${MESH}>\n</${SCENE}>`;
  const nodes = elementsIn(body).filter(({ localName }) => isNode(localName));
  const mesh =
    nodes.find((node) => node.hasAttribute('src')) ??
    nodes.find((node) => node.matches(`[shape], ${MESH}:empty`)) ??
    body.querySelector(SCENE)!.appendChild(body.ownerDocument.createElement(MESH));
  mesh.removeAttribute('shape');
  mesh.setAttribute('src', name);
}

/** Puts an effect around a node, or else around all that is in the scene, and returns it. */
export function addEffect(chosen: Element, tag: string): Element {
  const effect = chosen.ownerDocument.createElement(tag);
  const scene = chosen.closest(SCENE) ?? chosen.ownerDocument.querySelector(SCENE)!;
  // An effect that picks no parts works on the picture so far, and so comes last.
  if (!attributeOf(tag, 'parts')) return scene.appendChild(effect);
  const covered = isNode(chosen.localName) ? [chosen] : [...scene.children].filter((child) => isNode(child.localName));
  if (covered.length) covered[0].before(effect);
  else scene.append(effect);
  effect.append(...covered);
  return effect;
}

/** Takes an effect away, and leaves the meshes that it has or covers where they were. */
export function removeEffect(effect: Element): void {
  for (const own of effect.querySelectorAll(':scope > :is(script, effect-pass)')) own.remove();
  const kept = [...effect.attributes].filter(({ name }) => name === 'id' || attributeOf(MESH, name));
  if (!kept.length) return effect.replaceWith(...effect.childNodes);
  const mesh = effect.ownerDocument.createElement(MESH);
  for (const { name, value } of kept) mesh.setAttribute(name, value);
  mesh.append(...effect.childNodes);
  effect.replaceWith(mesh);
}

/** The attributes whose value could be a file's name. markup.php leaves out the same ones. */
export const valuesIn = (body: Element): Attr[] =>
  [...body.querySelectorAll('*')]
    .flatMap(({ attributes }) => [...attributes])
    .filter(({ name }) => !['alt', 'title', 'label'].includes(name));
