// KHR_node_visibility, in terms that every model has already.
import { createNode, type Model, type ModelNode } from '../../model/model.ts';
import type { Blink } from './clips.ts';

/** Puts the node that `parentFor` gives between a node and its parent. Gives the new index of each old node. */
export function addParents(
  model: Model,
  parentFor: (node: ModelNode, index: number) => ModelNode | undefined,
): number[] {
  const nodes: ModelNode[] = [];
  const moved: number[] = [];
  model.nodes.forEach((node, index) => {
    const added = parentFor(node, index);
    node.parent = moved[node.parent] ?? -1;
    if (added) node.parent = nodes.push({ ...added, parent: node.parent }) - 1;
    moved.push(nodes.push(node) - 1);
  });
  for (const skin of new Set(nodes.map((node) => node.skin)))
    if (skin) skin.joints = skin.joints.map((joint) => moved[joint]);
  for (const { channels } of model.clips) for (const channel of channels) channel.node = moved[channel.node];
  model.nodes = nodes;
  return moved;
}

/** A hidden node loses what it shows. One that clips show and hide gets a parent that shrinks it to a point. */
export function applyVisibility(model: Model, hidden: Set<number>, blinks: Blink[]): void {
  const { nodes } = model;
  const blinking = new Set(blinks.map(({ node }) => node));
  const gone = new Set<number>();
  nodes.forEach((node, index) => {
    if (!gone.has(node.parent) && (!hidden.has(index) || blinking.has(index))) return;
    gone.add(index);
    node.mesh = node.light = undefined;
  });

  // The point is where the node is, so that it does not widen the model's bounds.
  const attitude = (node: number, isShown: unknown) => ({
    translation: isShown ? [0, 0, 0] : Array.from(nodes[node].translation),
    scale: isShown ? [1, 1, 1] : [0, 0, 0],
  });
  const moved = addParents(model, (_, index) =>
    blinking.has(index) ? createNode(attitude(index, !hidden.has(index))) : undefined,
  );
  for (const { clip, node, times, values: shown } of blinks) {
    for (const path of ['translation', 'scale'] as const) {
      const values = Float32Array.from([...shown].flatMap((isShown) => attitude(node, isShown)[path]));
      clip.channels.push({ node: moved[node] - 1, path, interpolation: 'STEP', times, values });
    }
  }
}
