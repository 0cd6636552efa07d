import { extentOf } from '../model/extent.ts';
import { measureModel } from '../model/layout.ts';
import { mergeInSteps } from '../model/merge.ts';
import type { Model } from '../model/model.ts';
import { rememberLayout } from '../model/share-layout.ts';
import type { Pacer } from './pacer.ts';

/** Measures and merges a model in short tasks, which its first frame would otherwise do in one. */
export async function layOut(model: Model, pacer: Pacer): Promise<Model> {
  for (const { geometry } of model.nodes.flatMap(({ mesh }) => mesh?.primitives ?? [])) {
    extentOf(geometry);
    await pacer.pause();
  }
  const layout = measureModel(model);
  for (const steps = mergeInSteps(layout.parts); !steps.next().done;) await pacer.pause();
  return rememberLayout(layout).model;
}
