// What the tools need to know of a model's geometry, which the elements' public properties don't tell.
import { Inventory, itemsOf } from '../../../src/runtime/inventory/rows.ts';
import type { LiveScene } from '../../../src/runtime/live-scene.ts';
import type { EffectMesh, PickResult } from '../preview/elements.ts';

const sceneOf = ({ node }: EffectMesh) => node.scene as LiveScene;

/** The selectors of all the parts that share a row of a parts list with any of these. */
export function likeParts(mesh: EffectMesh, list: string): string[] {
  const layout = mesh.node.fileLayout!;
  const picked = layout.selectParts(list);
  const rows = new Inventory().rowsOf(sceneOf(mesh), { scope: mesh.node }).map(itemsOf);
  const alike = rows.filter((items) => items.some(({ part }) => picked.has(part))).flat();
  return [
    ...new Set(alike.flatMap(({ part, placement }) => (placement.layout === layout ? layout.selectorOf(part) : []))),
  ];
}

/** How far the step on show has stood these parts off from their seat, in the world. */
export function standOffOf(mesh: EffectMesh, list: string): number[] {
  const picked = mesh.node.fileLayout!.selectParts(list);
  const moved = sceneOf(mesh).plugins.all.flatMap(({ sequence }) => sequence?.movedItems ?? []);
  const style = moved.find(({ part }) => picked.has(part))?.style;
  return [0, 1, 2].map((axis) => (style ? style.motion[12 + axis] - (style.move?.[axis] ?? 0) : 0));
}

/** The node in whose axes a list's `pivot` is given. */
function firstNode(mesh: EffectMesh, list: string): number {
  const picked = [...mesh.node.fileLayout!.selectParts(list)];
  return picked.reduce((first, each) => (each[0].index < first[0].index ? each : first))[1].node;
}

/** A hotspot with this `anchor` can take the `pivot` as its `anchor-point`. */
export const pivotAnchor = (mesh: EffectMesh, list: string): string => `*[${firstNode(mesh, list) + 1}]`;

/** A spot on any part of the model, however that is moved now, as the `pivot` of these parts. */
export function pivotAt(mesh: EffectMesh, list: string, { selector, anchorPoint }: PickResult): number[] {
  const axesOf = (parts: string) => new DOMMatrix([...mesh.node.fileLayout!.rest.matrices[firstNode(mesh, parts)]]);
  const { x, y, z } = axesOf(list)
    .inverse()
    .multiply(axesOf(selector!))
    .transformPoint(new DOMPoint(...anchorPoint!));
  return [x, y, z];
}
