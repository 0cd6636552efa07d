import { Pacer } from '../loaders/pacer.ts';
import { sleep } from '../util/sleep.ts';
import { runSteps, type Steps } from '../util/steps.ts';
import type { SceneNode } from './node.ts';

// Work on a model's triangles that is too long for one task.

/** How many milliseconds it may hold up the frame that asks for it: about one frame's time. */
const AT_ONCE = 15;

/** Work that is done once, by whoever asks for its result. Any number of them may be at it in turn. */
export class BackgroundTask<T> {
  private last?: IteratorResult<void, T>;

  constructor(private readonly steps: Steps<T>) {}

  /** Nothing until it is done. */
  get value(): T | undefined {
    return this.last?.done ? this.last.value : undefined;
  }

  *finish(): Steps<T> {
    while (!this.last?.done) if (!(this.last = this.steps.next()).done) yield;
    return this.last.value;
  }
}

function* finishAll(works: BackgroundTask<unknown>[]): Steps {
  for (const work of works) yield* work.finish();
}

const underWay = new WeakMap<SceneNode, AbortController>();

/**
 * Does the work that a node's effect needs, in place of any that it has asked for before. What is not done in a moment
 * goes on between frames, and the scene's items are then listed anew. Returns whether it is all done.
 */
export function runInBackground(node: SceneNode, works: BackgroundTask<unknown>[]): boolean {
  // Work that has already proved too long holds up no further frame.
  const isLong = underWay.get(node)?.signal.aborted === false;
  underWay.get(node)?.abort();
  const steps = finishAll(works.filter(({ value }) => !value));
  const due = performance.now() + (isLong ? 0 : AT_ONCE);
  do if (steps.next().done) return true;
  while (performance.now() < due);

  const scene = node.scene!;
  const stop = new AbortController();
  const end = () => {
    if (!stop.signal.aborted) scene.restructure();
    stop.abort();
  };
  const finish = () => {
    runSteps(steps);
    end();
  };
  underWay.set(node, stop);
  scene.backgroundTasks.add(finish);
  stop.signal.addEventListener('abort', () => scene.backgroundTasks.delete(finish));
  const pacer = new Pacer(stop.signal);
  const goOn = async () => {
    // The frame that asked has had its share.
    await sleep();
    while (node.scene === scene && !steps.next().done) await pacer.pause();
  };
  void goOn()
    .catch((error) => stop.signal.aborted || reportError(error))
    .then(end);
  return false;
}
