import { mat4 } from 'gl-matrix';
import {
  attempt,
  type Camera,
  type DrawingDefinition,
  type Frame,
  identity,
  type Plan,
  type PlanRequest,
  type RenderPass,
} from '../../core/index.ts';
import { Drawing } from './drawing.ts';
import { pictureOf } from './picture.ts';

/** The frame's view may not be quite the camera's: a still is averaged from shifted ones. The projection takes that up. */
function matricesOf({ right, up, forward, eye }: Camera, { view }: Frame) {
  const pose = [...right, 0, ...up, 0, ...forward.map((value) => -value), 0, ...eye, 1];
  return {
    view: [...mat4.invert(identity(), pose)!],
    projection: [...mat4.multiply(identity(), view.viewProjection as mat4, pose)],
  };
}

/** Its stencil starts at 0. Having a stencil state also tells later passes that any marks may be left. */
const START: Pick<RenderPass, 'state' | 'clear'> = {
  state: { stencil: { func: { cmp: 'always', ref: 0, mask: 0 } } },
  clear: { stencil: 0 },
};

/** The pass in which one element of a `defineDrawing()` tag calls its commands. */
export function planDrawing(
  { maker: { refs }, scene, owner, covered }: PlanRequest,
  definition: DrawingDefinition,
): Plan {
  const model = owner.effect!.boundsModel!;
  // An effect with `parts` around it may split what it covers in two. It is drawn with the share that has its bounds.
  const placement = covered.find(
    ({ placement }) => placement.node === owner && placement.layout.model === model,
  )?.placement;
  if (!placement) return [];
  const { gpu } = refs;
  const drawing = gpu.resources.get(refs.retain(model), definition, () => new Drawing(gpu, definition));

  // It listens for as long as the draw list lasts.
  const redraw = () => owner.changed('drawing');
  drawing.listeners.add(redraw);
  gpu.resources.get(refs.retain(redraw), redraw, () => ({ destroy: () => drawing.listeners.delete(redraw) }));

  const pictures = Object.entries(owner.pictures ?? {}).map(([name, asset]) => ({
    name,
    picture: asset?.value && pictureOf(refs, asset.value),
  }));
  const draw = (frame: Frame) => {
    const { camera, clock } = scene;
    const { viewport } = frame;
    const { pixelRatio } = viewport;
    const context = {
      ...matricesOf(camera, frame),
      model: [...placement.matrix],
      eye: [...camera.eye],
      time: clock.time,
      pixelRatio,
    };
    const images = pictures.map(({ name, picture }): [string, ImageBitmap | undefined, object] =>
      picture?.bitmap ? [name, picture.bitmap, picture.image] : [name, undefined, model],
    );
    drawing.draw(viewport, context, owner.values, images);
  };
  return [{ name: 'drawing', ...START, draws: [], run: (frame) => owner.failure ?? attempt(owner, draw, frame) }];
}
