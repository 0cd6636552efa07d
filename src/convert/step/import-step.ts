import { Document, type Node } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import type { Bytes } from '../../loaders/download.ts';
import { LoadError } from '../../loaders/errors.ts';
import { checkLimit } from '../../loaders/limits.ts';
import type { Imported, OnProgress, UpAxis } from '../conversion.ts';
import { orient } from '../orient.ts';
import { createIo } from '../write-glb.ts';
import type { StartKernel } from './kernel.ts';
import type { NodeNames } from './names.ts';
import { PartMeshes } from './part-mesh.ts';
import { readAssembly } from './read-assembly.ts';
import { checkWhole, usualUpAxis } from './step-text.ts';

/** Open CASCADE needs about 15 bytes of memory for each, and WebAssembly has 4 GB. */
export const MAX_STEP_BYTES = 2 ** 28;

export interface StepOptions {
  startKernel: StartKernel;
  up?: UpAxis;
  onProgress?: OnProgress;
}

const SIGNATURE = 'ISO-10303-21';
const UTF8_MARK = [0xef, 0xbb, 0xbf];
const IDENTITY = mat4.create();

/** To a nanometre or a nanoradian. The digits past that would be a third of the JSON. */
const rounded = <T extends number[]>(values: T) => values.map((value) => Number(value.toFixed(9))) as T;

/** Copies Open CASCADE's tree with the designer's names, and with each part's bodies as one mesh. */
function rebuild(written: Document, names: NodeNames[]): Document {
  const document = new Document();
  const meshes = new PartMeshes(document);
  const namesOf = (node: Node) => names[Number(node.getName())];
  const primitivesOf = (node: Node) => node.getMesh()?.listPrimitives() ?? [];

  const copy = (source: Node, isTop: boolean, fallback: string): Node => {
    const { name, product } = namesOf(source);
    const node = document
      .createNode(name || fallback)
      .setTranslation(rounded(source.getTranslation()))
      .setRotation(rounded(source.getRotation()))
      .setScale(source.getScale());
    const children = source.listChildren();
    const isOnePart =
      !isTop && children.every((child) => namesOf(child).isBody && mat4.equals(child.getMatrix(), IDENTITY));
    const primitives = (isOnePart ? [source, ...children] : [source]).flatMap(primitivesOf);
    if (primitives.length) node.setMesh(meshes.meshOf(product || fallback, primitives));
    if (!isOnePart) children.forEach((child, at) => node.addChild(copy(child, false, `Body ${at + 1}`)));
    return node;
  };

  const scene = document.createScene();
  const tops = written.getRoot().listScenes()[0].listChildren();
  tops.forEach((top, at) => scene.addChild(copy(top, tops.length === 1, tops.length > 1 ? `Body ${at + 1}` : '')));
  document.getRoot().setDefaultScene(scene);
  return document;
}

export async function importStep(
  file: Bytes,
  { startKernel, up, onProgress = () => {} }: StepOptions,
): Promise<Imported> {
  checkLimit(file.length, MAX_STEP_BYTES, 'bytes');
  const bytes = UTF8_MARK.every((byte, at) => file[at] === byte) ? file.subarray(UTF8_MARK.length) : file;
  const text = new TextDecoder().decode(bytes);
  if (!text.includes(SIGNATURE))
    throw new LoadError(`it is not a STEP file, which starts with "${SIGNATURE}" in ASCII or UTF-8`);
  checkWhole(text);
  const { glb, names, warnings } = await readAssembly(bytes, text, startKernel, onProgress);
  const document = rebuild(await (await createIo()).readBinary(glb), names);
  if (text.includes('\ufffd')) warnings.push('Some names may have lost letters: the file is neither ASCII nor UTF-8.');
  up ??= usualUpAxis(text);
  orient(document, { unit: 'm', up });
  return { document, frame: { up }, warnings, mayRoundNormals: true };
}
