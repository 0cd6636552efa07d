import type { GLTF } from '@gltf-transform/core';
import type { ModelReader } from '../source.ts';
import { loadViews } from './buffers.ts';
import { checkJson, DRACO, listPrimitives } from './check.ts';
import { readClips } from './clips.ts';
import { extension, openContainer } from './container.ts';
import { readDocument } from './document.ts';
import { readMaterial } from './materials.ts';
import { readNodes } from './nodes.ts';
import { once } from './numbers.ts';
import { textureLoader } from './textures.ts';

const EXTRAS = /^KHR_(lights_|materials_(?!unlit|emissive|pbr))/;

export const readGltf: ModelReader = async (bytes, source) => {
  const [json, binaryChunk] = openContainer(bytes);
  checkJson(json);
  const warnings = new Set<string>();

  // Buffers and pictures all start now, and pictures decode on other threads while the geometry is read.
  const storedViews = loadViews(json, binaryChunk, source);
  for (const view of storedViews) view.catch(() => {});
  const loadTexture = textureLoader(json, storedViews, source, warnings);
  const extras = json.extensionsUsed?.some((name) => EXTRAS.test(name)) ? await import('./extras.ts') : undefined;
  const variants = extras?.variantNames(json) ?? [];
  const materialAt = once((index?: number) =>
    readMaterial(json.materials?.[index!] ?? {}, loadTexture, extras?.readLayers),
  );
  const variantsOf = (primitive: GLTF.IMeshPrimitive) => extras?.readVariants(variants, primitive) ?? [];
  const maps = listPrimitives(json)
    .flatMap((primitive) => [primitive.material, ...variantsOf(primitive).map(([, index]) => index)])
    .map((index) => materialAt(index).loaded);

  const hasDraco = listPrimitives(json).some((primitive) => extension(primitive, DRACO));
  const [views, draco] = await Promise.all([
    Promise.all(storedViews),
    hasDraco ? import('../decoders/draco.ts') : undefined,
  ]);
  const asset = { json, views };
  await draco?.unpackDraco(asset, source.signal);
  source.signal.throwIfAborted();
  const root = await readDocument(asset);
  const [nodes, places] = readNodes(root, json, materialAt, variantsOf, (node) => extras?.readLight(json, node));
  const clips = readClips(root, nodes, places, warnings);
  source.sketch({ nodes, clips, warnings: [...warnings] });
  await Promise.all(maps);
  source.signal.throwIfAborted();
  return { nodes, clips, variants, warnings: [...warnings] };
};
