// What the playground knows about the elements, all of it from the package's manifest.
import type { Element as Described } from '../../src/build/describe.ts';

export type Entry = Pick<Described, 'tagName' | 'description' | 'attributes'>;

export const catalogue = new Map<string, Entry>();

export async function loadCatalogue(url: string): Promise<void> {
  const { modules } = (await (await fetch(url)).json()) as { modules: { declarations: Entry[] }[] };
  for (const { declarations } of modules) catalogue.set(declarations[0].tagName, declarations[0]);
}

export const attributeOf = (tag: string, name: string) =>
  catalogue.get(tag)?.attributes.find((attribute) => attribute.name === name);

export const SCENE = 'effect-scene';
export const MESH = 'effect-mesh';

/** It can have a mesh, and hold other nodes. */
export const isNode = (tag: string): boolean => !!attributeOf(tag, 'shape');
export const isEffect = (tag: string): boolean => isNode(tag) && tag !== MESH;
export const takesParts = (tag: string): boolean => !!attributeOf(tag, 'parts');

/** A description's first sentence. */
export const summaryOf = (tag: string): string =>
  (catalogue.get(tag)?.description ?? '').split(/(?<=\.)\s/)[0].replaceAll('`', '');
