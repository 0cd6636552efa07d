import { mat4 } from 'gl-matrix';
import { Output } from '../gl/interface.ts';
import { identity } from '../math/box.ts';
import type { SceneNode } from '../scene/node.ts';
import type { LiveScene } from './live-scene.ts';
import { type Item, pieceOf } from '../scene/items.ts';
import { clearTarget, replay } from '../render/replay.ts';
import { pickTarget } from '../render/targets.ts';

export interface Hit {
  item: Item;
  node: SceneNode;
  /** The part's name; `null` for a shape or an unnamed part. */
  part: string | null;
  position: [number, number, number];
}

export const hitOn = (item: Item, position: Hit['position']): Hit => ({
  item,
  node: item.placement.node,
  // `parts` may have changed while the pick was under way, and cover the item no longer.
  part:
    (
      pieceOf(
        item,
        item.effects.find(({ values }) => values.parts),
      ) ?? pieceOf(item)
    )?.name ?? null,
  position,
});

const narrowed = identity();
const POLL_MILLISECONDS = 4;

/** Waits for the GPU without stalling. Resolves to whether its work was done. */
function finished(gl: WebGL2RenderingContext): Promise<boolean> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  return new Promise((resolve) => {
    const poll = () => {
      const status = fence ? gl.clientWaitSync(fence, 0, 0) : gl.WAIT_FAILED;
      if (status === gl.TIMEOUT_EXPIRED) return void setTimeout(poll, POLL_MILLISECONDS);
      gl.deleteSync(fence);
      resolve(status !== gl.WAIT_FAILED);
    };
    setTimeout(poll, POLL_MILLISECONDS);
  });
}

/**
 * What the scene shows at (x, y), which run from −1 to 1 across and up the picture. The passes that made the
 * picture are replayed into one pixel, so skinning, morphs and every hook are hit exactly as they are seen.
 */
export async function pickAt(scene: LiveScene, x: number, y: number): Promise<Hit | null> {
  const { list, camera } = scene;
  const { width, height, pixelRatio } = scene.viewport;
  if (!list || !scene.isDrawable) return null;
  const { gl } = list.gpu;
  const offscreen = pickTarget(list.gpu);
  offscreen.bind(1, 1);
  clearTarget(list.gpu);
  mat4.fromScaling(narrowed, [width, height, 1]);
  mat4.translate(narrowed, narrowed, [-x, -y, 0]);
  mat4.multiply(narrowed, narrowed, camera.viewProjection);
  const { framebuffer } = offscreen;
  replay(scene, { framebuffer, x: 0, y: 0, width: 1, height: 1, pixelRatio }, Output.id, narrowed);

  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, 8, gl.STREAM_READ);
  for (const attachment of [0, 1]) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, attachment * 4);
  }
  // The camera may have moved by the time the answer comes.
  const [start, further] = [camera.pointAt(x, y, 0), camera.pointAt(x, y, 1)];

  const answer = new Uint32Array(2);
  if (await finished(gl)) {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, answer);
  }
  gl.deleteBuffer(buffer);
  const item = list.itemAt(answer[0]);
  const depth = new Float32Array(answer.buffer)[1];
  const along = (axis: number) => start[axis] + (further[axis] - start[axis]) * depth;
  return item ? hitOn(item, [along(0), along(1), along(2)]) : null;
}
