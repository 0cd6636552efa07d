import { placeholderModel, shapeModel, standInModel, wallModel } from '../model/built-in.ts';
import type { Model } from '../model/model.ts';
import { nearestNames } from '../model/names.ts';
import { Player, type PlayerClock } from '../model/player.ts';
import type { SceneNode } from './node.ts';
import { Placement, placeNode } from './placement.ts';

// Decides what each node shows: its model, its shape, or a stand-in.

export type Warner = { host: { warn(message: string): void } };

export function warnOfMissing(node: Warner, attribute: string, wanted: string, names: string[]): void {
  const offer = names.length ? `Nearest: "${nearestNames(wanted, names).join('", "')}"` : 'It has no names';
  node.host.warn(`${attribute}: the model has no "${wanted}". ${offer}.`);
}

export const isPlaceholder = ({ layout }: Placement): boolean => layout.model === placeholderModel();

function ownModel({ files: { src }, values }: SceneNode): Model | undefined {
  if (src) return src.state === 'done' ? src.value : placeholderModel();
  return values.shape ? shapeModel(values.shape) : undefined;
}

function startClip(placement: Placement, clock: PlayerClock): void {
  const { node, layout } = placement;
  const { animation, animationSpeed } = node.values;
  const { clips } = layout.model;
  const clip =
    animation === null ? undefined : animation ? clips.find(({ name }) => name.trim() === animation) : clips[0];
  if (animation && !clip && node.files.src?.value) {
    warnOfMissing(node, 'animation', animation, clips.map(({ name }) => name).filter(Boolean));
  }
  if (node.player?.pose.model !== layout.model) node.player = undefined;
  const wasShown = node.placements[0]?.layout === layout;
  if (clip) node.player ??= new Player(layout.rest);
  node.player?.play(clip, animationSpeed, clock, wasShown);
  placement.player = node.player;
}

/** Gives every node its placements, and returns those that are shown. `nodes` are in tree order. */
export function placeMeshes(nodes: SceneNode[], clock: PlayerClock): Placement[] {
  const hasMesh = nodes.map(({ files, values, awaitsMesh }) => awaitsMesh || !!(files.src || values.shape));
  const hasStandIn = nodes.map(() => false);
  const standsIn = nodes.map(() => false);
  for (let at = nodes.length; at--;) {
    const { parent, effect } = nodes[at];
    standsIn[at] = !hasMesh[at] && !hasStandIn[at] && !!effect?.standIn;
    if (!parent) continue;
    hasMesh[parent.index] ||= hasMesh[at];
    hasStandIn[parent.index] ||= hasStandIn[at] || standsIn[at];
  }

  const shown: Placement[] = [];
  let hiddenUntil = 0;
  for (const node of nodes) {
    const { effect, values, index } = node;
    if (node.hidden) hiddenUntil = Math.max(hiddenUntil, node.end);
    if (index < hiddenUntil) {
      node.placements = [];
      continue;
    }
    placeNode(node);
    const placements: Placement[] = [];
    if (effect?.standInWall && !hasMesh[index]) placements.push(new Placement(node, wallModel()));
    const isPlain = values.color.every((channel: number) => channel === 1);
    const wanted = standsIn[index] ? effect!.standIn : ownModel(node);
    const model = typeof wanted === 'string' ? (isPlain ? standInModel : shapeModel)(wanted) : wanted;
    if (model) {
      placements.push(new Placement(node, model));
      startClip(placements.at(-1)!, clock);
    }
    node.standsIn = standsIn[index];
    node.placements = placements;
    for (const placement of placements) {
      placement.update();
      shown.push(placement);
    }
  }
  return shown;
}
