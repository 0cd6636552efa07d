// How a tool finds the elements that it is for. They may belong to another frame, so they are known by what they
// have, never by their class.
import type { LiveScene } from '../runtime/live-scene.ts';
import type { SceneNode } from '../scene/node.ts';
import type { AttributeElement } from './attribute-element.ts';
import { tidy } from './attribute-types.ts';
import { parentOf } from './membership.ts';
import type { ToolElement } from './tool-element.ts';

export type ToolTarget = AttributeElement & { node?: SceneNode };

export const isTarget = (element?: Element | null): element is ToolTarget => !!element && 'findType' in element;

export function elementById(from: Element, id: string): Element | null {
  const root = from.getRootNode() as Document | ShadowRoot;
  return root.getElementById(id) ?? root.getElementById(tidy(id).replace(/^#/, ''));
}

/** Each id of a list, with its element. An id that has a space or a comma in it is found too. */
export function elementsByIds(from: Element, list: string | null): [id: string, element: Element | null][] {
  const ids = !list ? [] : elementById(from, list) ? [list] : (list.match(/[^\s,]+/g) ?? []);
  return ids.map((id) => [id, elementById(from, id)]);
}

/** It may not be upgraded yet. */
export function findTarget(host: ToolElement): Element | null | undefined {
  if (host.target !== undefined) return host.target;
  if (host.for) return elementById(host, host.for);
  let above = parentOf(host);
  while (above && !isTarget(above) && !above.matches(':not(:defined)')) above = parentOf(above);
  return above;
}

/** The scene that an element is, or is in. */
export function sceneOf(element?: Element): LiveScene | undefined {
  while (element && !(isTarget(element) && 'settled' in element)) element = parentOf(element);
  return (element as { scene?: LiveScene } | undefined)?.scene;
}
