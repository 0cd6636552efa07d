import { type Document, getBounds, Logger, type Primitive, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { LoadError } from '../loaders/errors.ts';
import { TRIANGLES } from '../model/model.ts';
import type { Converted, Imported } from './conversion.ts';

/** Reads and writes glTF in memory. It is never given a URL. */
export async function createIo(): Promise<WebIO> {
  await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder, 'meshopt.encoder': MeshoptEncoder });
}

function countTriangles(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  return mode === TRIANGLES ? corners / 3 : mode > TRIANGLES ? corners - 2 : 0;
}

function measure(document: Document): Pick<Converted, 'parts' | 'triangles' | 'size'> {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  let parts = 0;
  let triangles = 0;
  scene?.traverse((node) => {
    if (node.getMesh()) parts++;
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) triangles += countTriangles(primitive);
  });
  if (!parts) throw new LoadError('it holds nothing to show');
  const { min, max } = getBounds(scene);
  return { parts, triangles, size: max.map((high, axis) => high - min[axis]) };
}

export async function writeGlb({ document, mayRoundNormals, ...notes }: Imported): Promise<Converted> {
  const root = document.getRoot();
  const measures = measure(document);
  // A GLB has one buffer.
  const [buffer = document.createBuffer(), ...others] = root.listBuffers();
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
  for (const other of others) other.dispose();
  buffer.setURI('');
  if (mayRoundNormals) document.createExtension(KHRMeshQuantization).setRequired(true);
  const { FILTER, QUANTIZE } = EXTMeshoptCompression.EncoderMethod;
  document
    .createExtension(EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: mayRoundNormals ? FILTER : QUANTIZE });
  root.getAsset().generator = 'effect-scene convert';
  return { glb: await (await createIo()).writeBinary(document), ...measures, ...notes };
}
