import { emptyBox, halfDiagonal, identity } from '../math/box.ts';
import { cached } from '../util/cached.ts';
import { sampleClip } from './animation.ts';
import { includePart } from './bounds.ts';
import type { Extent } from './extent.ts';
import type { Clip } from './model.ts';
import type { Layout } from './part.ts';
import { Pose } from './pose.ts';

const SAMPLES_PER_SECOND = 20;
const MOST_SAMPLES = 240;
const clipExtents = new WeakMap<Clip, Extent>();

/** All the room that a model takes in the course of a clip. */
export const clipExtent = ({ model, parts }: Layout, clip: Clip): Extent =>
  cached(clipExtents, clip, () => {
    const pose = new Pose(model);
    const box = emptyBox();
    const unmoved = identity();
    const samples = Math.min(Math.ceil(clip.duration * SAMPLES_PER_SECOND) + 4, MOST_SAMPLES);
    for (let sample = 0; sample <= samples; sample++) {
      sampleClip(pose, clip, (clip.duration * sample) / samples);
      pose.solve();
      for (const part of parts) includePart(box, part, pose, unmoved, false);
    }
    return { box, radius: halfDiagonal(box) };
  });
