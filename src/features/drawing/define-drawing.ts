import { type Attributes, createTag, type Properties } from '../../dom/define-effect.ts';
import { Loader } from '../../dom/loader.ts';
import { NodeElement } from '../../dom/node-element.ts';
import { define } from '../../dom/registry.ts';
import { boundsModel } from '../../model/built-in.ts';
import { builtInEffect } from '../../render/built-in-effect.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { DrawingDefinition } from './definition.ts';

let loaded: typeof import('./drawing-pass.ts') | undefined;

function load(scene: LiveScene): [] {
  const script = { name: 'defineDrawing()', load: () => import('./drawing-pass.ts'), blocksReady: true };
  void scene.plugins.use(Loader).fetch(script, (module) => {
    loaded = module;
    scene.restructure();
  });
  return [];
}

const isPoint = (point: unknown) => Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);

/** Registers a new tag that draws with regl commands of its author's, and returns its class. */
export function defineDrawing<A extends Attributes>(
  tag: string,
  definition: DrawingDefinition<A>,
): new () => NodeElement & Properties<A> {
  const { attributes = {} as Attributes, bounds, animated } = definition;
  if (bounds && !(isPoint(bounds[0]) && isPoint(bounds[1]))) {
    throw new Error(`<${tag}> needs bounds of the form [[x, y, z], [x, y, z]].`);
  }
  const effect = builtInEffect({
    shader: '',
    animated,
    boundsModel: boundsModel(bounds),
    passes: [{ name: 'drawing', before: true }],
    plan: (request) => loaded?.planDrawing(request, definition) ?? load(request.scene as LiveScene),
  });
  const textures = Object.keys(attributes).filter((name) => attributes[name].kind === 'url');
  const Defined = createTag(NodeElement, tag, effect, attributes, textures);
  define(Defined);
  return Defined as never;
}
