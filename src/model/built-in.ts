import { cached } from '../util/cached.ts';
import { createMaterial, createNode, type Model, type ModelNode, type Primitive, TRIANGLES } from './model.ts';
import { createShape, type ShapeName } from './shapes.ts';

// Shapes as models, so that the renderer has one kind of thing to draw.

/** sRGB's mid-grey, in linear light. */
const GREY = 0.216;

const models = new Map<string, Model>();

export const modelOf = (primitive: Primitive, node?: Partial<ModelNode>): Model => ({
  nodes: [createNode({ ...node, mesh: { name: '', primitives: [primitive] } })],
  clips: [],
  warnings: [],
});

const shapePrimitive = (shape: ShapeName, level: number): Primitive => ({
  geometry: createShape(shape),
  material: createMaterial({ baseColor: [level, level, level, 1], twoSided: shape === 'plane' || shape === 'terrain' }),
});

export const shapeModel = (shape: ShapeName): Model => cached(models, shape, () => modelOf(shapePrimitive(shape, 1)));

export const standInModel = (shape: ShapeName): Model =>
  cached(models, `grey ${shape}`, () => modelOf(shapePrimitive(shape, GREY)));

/** A pale wall that hides the left half of a stand-in. */
export const wallModel = (): Model =>
  cached(models, 'wall', () =>
    modelOf(shapePrimitive('box', 0.6), { translation: [-0.12, 0, 0.62], scale: [0.75, 1.15, 0.06] }),
  );

/** For a model of which nothing is known yet. */
export const UNKNOWN_MODEL: Model = { nodes: [], clips: [], warnings: [], isPlaceholder: true };

/** For a model that is likely to have no maps. */
export const plainPlaceholder = (): Model => ({
  ...modelOf({
    geometry: { mode: TRIANGLES, vertices: { position: { array: new Float32Array(), size: 3 } } },
    material: createMaterial(),
  }),
  isPlaceholder: true,
});
