// A glTF file is repacked and not rebuilt, so that it keeps what our reader has no use for, such as cameras and extras.
import {
  Accessor,
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  type vec4,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import type { Bytes } from '../loaders/download.ts';
import { LoadError } from '../loaders/errors.ts';
import { toFailure } from '../loaders/failures.ts';
import { OLD_VERSION, openContainer } from '../loaders/gltf/container.ts';
import { normalized } from '../loaders/gltf/transform.ts';
import { checkLimit, MAX_DATA_BYTES, MAX_NODES } from '../loaders/limits.ts';
import type { Imported, LoadNeighbour } from './conversion.ts';
import { joinPrimitives } from './join.ts';
import { createIo } from './write-glb.ts';

const DRACO = KHRDracoMeshCompression.EXTENSION_NAME;
const isKnown = (name: string) => ALL_EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name);

function check(json: GLTF.IGLTF): void {
  if (!json.asset?.version.startsWith('2')) throw new LoadError(json.asset ? OLD_VERSION : 'it is JSON, but not glTF');
  const needed = json.extensionsRequired?.find((name) => !isKnown(name));
  if (needed) throw new LoadError(`it needs the extension ${needed}, which is not supported`, 'unsupported');
  const sizeOf = ({ count, type, componentType }: GLTF.IAccessor) =>
    count * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  checkLimit(
    (json.accessors ?? []).reduce((sum, each) => sum + sizeOf(each), 0),
    MAX_DATA_BYTES,
    'bytes of geometry',
  );
  checkLimit(json.nodes?.length ?? 0, MAX_NODES, 'nodes');
}

/** An image that can't be had is a warning, as it is in a page, and is left empty. */
async function gather(bytes: Bytes, load: LoadNeighbour, warnings: string[]): Promise<JSONDocument> {
  const container = await openContainer(async () => bytes);
  const json = JSON.parse(new TextDecoder().decode(await container.json())) as GLTF.IGLTF;
  check(json);
  const resources: JSONDocument['resources'] = Object.create(null);
  const binary = await container.binary(Infinity);
  if (binary) resources[GLB_BUFFER] = binary;
  const isOutside = (uri?: string): uri is string => !!uri && !uri.startsWith('data:');
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (!isOutside(uri)) continue;
    resources[uri] ??= await load(uri);
    if (resources[uri].length < byteLength) throw new LoadError(`its buffer "${uri}" is cut off`);
  }
  for (const { uri } of json.images ?? []) {
    if (!isOutside(uri)) continue;
    resources[uri] ??= await load(uri).catch((error: unknown) => {
      warnings.push(`Texture left out: ${toFailure(error).message}.`);
      return new Uint8Array();
    });
  }
  return { json, resources };
}

/** The output has one kind of compression, rotations of unit length, and no texture without its image. */
function tidy(document: Document): void {
  document.disposeExtension(DRACO);
  for (const node of document.getRoot().listNodes()) node.setRotation(normalized(node.getRotation()) as vec4);
  for (const texture of document.getRoot().listTextures()) {
    if (!texture.getImage()?.length) texture.dispose();
  }
}

export async function importGltf(bytes: Bytes, load: LoadNeighbour): Promise<Omit<Imported, 'frame'>> {
  const warnings: string[] = [];
  const io = await createIo();
  try {
    const file = await gather(bytes, load, warnings);
    const used = file.json.extensionsUsed ?? [];
    for (const name of used.filter((each) => !isKnown(each))) warnings.push(`The extension ${name} is left out.`);
    if (used.includes(DRACO)) {
      io.registerDependencies({ 'draco3d.decoder': await (await import('./draco.ts')).startDraco() });
    }
    const document = (await io.readJSON(file)).setLogger(new Logger(Logger.Verbosity.SILENT));
    tidy(document);
    joinPrimitives(document);
    return { document, warnings };
  } catch (cause) {
    if (cause instanceof LoadError) throw cause;
    throw new LoadError(`it is not valid glTF (${(cause as Error).message})`, 'invalid', { cause });
  }
}
