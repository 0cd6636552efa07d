import { type Box, emptyBox, halfDiagonal, identity, includeBox, includeRange, isEmpty } from '../math/box.ts';
import { cached } from '../util/cached.ts';
import { sampleClip } from './animation.ts';
import { includePart } from './bounds.ts';
import type { Extent } from './extent.ts';
import type { Channel, Clip } from './model.ts';
import type { Layout, Part } from './part.ts';
import { FilePose } from './file-pose.ts';
import type { Pose } from './pose.ts';

/** A limb's swing takes several samples at this rate. Clips of over twelve seconds get fewer. */
const SAMPLES_PER_SECOND = 20;
const MOST_SAMPLES = 240;
/** How many nodes and parts may be posed over all the samples, so that an assembly does not freeze the page. */
const MOST_POSED = 60_000;
const FEWEST_SAMPLES = 5;
const clipExtents = new WeakMap<Clip, Extent>();
const unmoved = identity();

/** The least and the most that a translation's keys reach along a direction. */
function rangeAlong({ times, values, interpolation }: Channel, x: number, y: number, z: number): [number, number] {
  const stride = values.length / times.length;
  let [least, most] = [Infinity, -Infinity];
  for (let at = interpolation === 'CUBICSPLINE' ? 3 : 0; at < values.length; at += stride) {
    const along = values[at] * x + values[at + 1] * y + values[at + 2] * z;
    least = Math.min(least, along);
    most = Math.max(most, along);
  }
  return [least, most];
}

/** Includes all that each node slides through from this pose, since a part may go out and back between two samples. */
function includeTravel(box: Box, parts: Part[], pose: Pose, { channels }: Clip): void {
  const { nodes } = pose.model;
  // Of each node, with all that it carries.
  const boxes = nodes.map(emptyBox);
  for (const part of parts) includePart(boxes[part.node], part, pose, unmoved, false);
  for (let node = nodes.length; node--;)
    if (nodes[node].parent >= 0) includeBox(boxes[nodes[node].parent], boxes[node]);

  for (const channel of channels) {
    const { node, path } = channel;
    const own = boxes[node];
    if (path !== 'translation' || isEmpty(own)) continue;
    const outer = pose.matrices[nodes[node].parent] ?? unmoved;
    for (let axis = 0; axis < 3; axis++) {
      const [least, most] = rangeAlong(channel, outer[axis], outer[4 + axis], outer[8 + axis]);
      const now = pose.matrices[node][12 + axis] - outer[12 + axis];
      includeRange(box, axis, own[axis] + least - now, own[axis + 3] + most - now);
    }
  }
}

/** All the room that a model takes in the course of a clip. */
export const clipExtent = ({ model, parts: all }: Layout, clip: Clip): Extent =>
  cached(clipExtents, clip, () => {
    const parts = all.filter(({ isBackdrop }) => !isBackdrop);
    const pose = new FilePose(model);
    const box = emptyBox();
    const wanted = Math.min(Math.ceil(clip.duration * SAMPLES_PER_SECOND) + 4, MOST_SAMPLES);
    const affordable = Math.max(Math.floor(MOST_POSED / (model.nodes.length + parts.length)), FEWEST_SAMPLES);
    const samples = Math.min(wanted, affordable);
    for (let sample = 0; sample <= samples; sample++) {
      sampleClip(pose, clip, (clip.duration * sample) / samples);
      pose.solve();
      for (const part of parts) includePart(box, part, pose, unmoved, false);
      if (!sample && samples < wanted) includeTravel(box, parts, pose, clip);
    }
    return { box, radius: halfDiagonal(box) };
  });
