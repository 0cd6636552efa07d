// What the playground knows about the elements, all of it from the package's manifest.

export interface Entry {
  tagName: string;
  description: string;
  attributes: { name: string; kind: string; min?: number; max?: number; choices?: string[]; inheritedFrom?: object }[];
}

export const catalogue = new Map<string, Entry>();

export async function loadCatalogue(url: string): Promise<void> {
  const { modules } = (await (await fetch(url)).json()) as { modules: { declarations: Entry[] }[] };
  for (const { declarations } of modules) catalogue.set(declarations[0].tagName, declarations[0]);
}

export const attributeOf = (tag: string, name: string) =>
  catalogue.get(tag)?.attributes.find((attribute) => attribute.name === name);

export const SCENE = 'effect-scene';
export const MESH = 'effect-mesh';
export const STEP = 'effect-step';
export const WHEN = 'effect-when';
export const SHADER_LAB = 'shader-lab';
export const STYLE = 'part-style';
export const PARTS = 'effect-parts';
export const LABEL = 'effect-hotspot';
export const DIMENSION = 'effect-dimension';

/** What is inside it acts as a child of its parent, while it applies. */
export const isSwitch = (tag?: string): boolean => tag === STEP || tag === WHEN;
/** It can have a mesh, and hold other nodes. */
export const isNode = (tag: string): boolean => !!attributeOf(tag, 'shape');
export const isEffect = (tag: string): boolean => isNode(tag) && tag !== MESH;
export const takesParts = (tag: string): boolean => !!attributeOf(tag, 'parts');

/** Whether an attribute's value is a URL. No manifest can list a shader's textures, so those go by their extensions. */
export function namesFile(tag: string, name: string, value: string): boolean {
  const declared = attributeOf(tag, name);
  if (declared || !value) return declared?.kind === 'url' && !!value;
  return name === 'src' || (!!attributeOf(tag, 'shader') && /\.(png|jpe?g|webp|avif|gif|svg|jfif|bmp)$/i.test(value));
}

/** A description's first sentence. */
export const summaryOf = (tag: string): string =>
  (catalogue.get(tag)?.description ?? '').split(/(?<=\.)\s/)[0].replaceAll('`', '');
