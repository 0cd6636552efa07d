import type { Document, Node, vec3 } from '@gltf-transform/core';
import { quat } from 'gl-matrix';
import { METRES, Z_UP_TO_Y_UP } from '../loaders/units.ts';
import type { Frame } from './conversion.ts';

function reframe(node: Node, { unit, up }: Frame): void {
  const scaled = (vector: vec3) => vector.map((value) => value * METRES[unit]) as vec3;
  node.setScale(scaled(node.getScale())).setTranslation(scaled(node.getTranslation()));
  if (up === 'y') return;
  const [x, y, z] = node.getTranslation();
  const rotation = node.getRotation();
  node.setTranslation([x, z, -y]).setRotation(quat.multiply([0, 0, 0, 1], Z_UP_TO_Y_UP, rotation) as typeof rotation);
}

/** Brings a document from the given frame into glTF's own: metres, with y up. */
export function orient(document: Document, frame: Frame): void {
  if (frame.unit === 'm' && frame.up === 'y') return;
  const root = document.getRoot();
  // A clip would overwrite the transform of a top node, so an animated scene gets a new one.
  if (root.listAnimations().length) {
    for (const scene of root.listScenes()) {
      const top = document.createNode();
      for (const node of scene.listChildren()) {
        scene.removeChild(node);
        top.addChild(node);
      }
      scene.addChild(top);
    }
  }
  for (const node of new Set(root.listScenes().flatMap((scene) => scene.listChildren()))) reframe(node, frame);
}
