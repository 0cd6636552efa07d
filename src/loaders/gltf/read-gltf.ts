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

export const readGltf: ModelReader = async (bytes, source) => {
  const [json, binaryChunk] = openContainer(bytes);
  checkJson(json);
  const warnings = new Set<string>();

  // Buffers and pictures all start now, and pictures decode on other threads while the geometry is read.
  const storedViews = loadViews(json, binaryChunk, source);
  const loadTexture = textureLoader(json, storedViews, source, warnings);
  const materialAt = once((index?: number) => readMaterial(json.materials?.[index!] ?? {}, loadTexture));
  const maps = listPrimitives(json).map(({ material }) => materialAt(material).loaded);

  const hasDraco = listPrimitives(json).some((primitive) => extension(primitive, DRACO));
  const [views, draco] = await Promise.all([
    Promise.all(storedViews),
    hasDraco ? import('../decoders/draco.ts') : undefined,
  ]);
  const asset = { json, views };
  await draco?.unpackDraco(asset, source.signal);
  source.signal.throwIfAborted();
  const root = await readDocument(asset);
  const [nodes, places] = readNodes(root, json, materialAt);
  const clips = readClips(root, nodes, places, warnings);
  await Promise.all(maps);
  source.signal.throwIfAborted();
  return { nodes, clips, warnings: [...warnings] };
};
