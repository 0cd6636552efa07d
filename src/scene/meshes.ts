import { shapeModel, standInModel, UNKNOWN_MODEL } from '../model/built-in.ts';
import { layoutOf } from '../model/layout.ts';
import type { Model } from '../model/model.ts';
import type { SceneNode } from './node.ts';
import { Placement, placeNode } from './placement.ts';
import type { SceneHooks } from './scene-hooks.ts';

// Decides what each node shows: its model, its shape, or a stand-in.

/** Counting each element that shows a model. */
const MAX_SCENE_PARTS = 1_000_000;

export const isPlaceholder = ({ layout }: Placement): boolean => !!layout.model.isPlaceholder;

/** A node's own model comes last, after any that stand in front of its stand-in. */
function modelsOf({ files: { src }, values, effect, standsIn }: SceneNode): Model[] {
  if (src) return src.value ? [src.value] : src.state === 'done' ? [] : [src.placeholder ?? UNKNOWN_MODEL];
  if (!standsIn) return values.shape ? [shapeModel(values.shape)] : [];
  // A stand-in is grey only until it is given a colour.
  const isPlain = values.color.every((channel: number) => channel === 1);
  const shape = effect!.standIn && (isPlain ? standInModel : shapeModel)(effect!.standIn);
  return effect!.standInModels?.(shape) ?? [shape!];
}

/** Sets each node's `scope` and `standsIn`. */
function findScopes(nodes: SceneNode[]): void {
  const hasMesh = nodes.map(
    ({ files, values, awaitsMesh, effect }) => awaitsMesh || !!(files.src || values.shape || effect?.boundsModel),
  );
  for (let at = nodes.length; at--;) if (hasMesh[at] && nodes[at].parent) hasMesh[nodes[at].parent!.index] = true;
  const hasAnyMesh = hasMesh.includes(true) || nodes[0]?.expectsMesh;
  const holdsStandIn = nodes.map(() => false);
  for (let at = nodes.length; at--;) {
    const node = nodes[at];
    const { parent, effect, values } = node;
    // An effect that has `parts` and no mesh applies to the nearest models around it.
    node.scope = node;
    if (effect && values.parts && hasAnyMesh)
      while (node.scope && !hasMesh[node.scope.index]) node.scope = node.scope.parent;
    const hasStandIn = !!(effect?.standIn ?? effect?.standInModels);
    node.standsIn = hasStandIn && node.scope === node && !hasMesh[at] && !holdsStandIn[at];
    if (parent) holdsStandIn[parent.index] ||= holdsStandIn[at] || node.standsIn;
  }
}

/** The placements of the nodes that are shown, in tree order. */
export function placeMeshes(nodes: SceneNode[], plugins: readonly SceneHooks[]): Placement[] {
  const placements: Placement[] = [];
  let parts = 0;
  const place = (node: SceneNode, model: Model) => {
    const placement = new Placement(node, model);
    placement.index = placements.push(placement) - 1;
    parts += placement.layout.parts.length;
    return placement;
  };

  findScopes(nodes);
  for (const node of nodes) {
    if (node.omission) node.host.failures?.delete(node.omission);
    node.omission = undefined;
    const occluders = node.isShown ? modelsOf(node) : [];
    let model = occluders.pop();
    if (model && parts + layoutOf(model).parts.length > MAX_SCENE_PARTS) {
      node.leaveOut(`the scene has more than ${MAX_SCENE_PARTS.toLocaleString('en')} parts`);
      model = undefined;
    }
    node.firstPlacement = placements.length;
    if (node.isShown) placeNode(node);
    if (node.isShown && node.effect?.boundsModel) place(node, node.effect.boundsModel);
    if (model) for (const occluder of occluders) place(node, occluder).isOccluder = true;
    const own = model && place(node, model);
    if (own) {
      if (node.player?.pose.model !== model) node.player = undefined;
      for (const plugin of plugins) plugin.startClip?.(node, own.layout);
      own.player = node.player;
    }
    node.layout = own?.layout;
    node.endPlacement = placements.length;
  }
  for (const placement of placements) placement.update();
  return placements;
}
