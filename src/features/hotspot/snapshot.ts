import { capture } from '../../runtime/compositor.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { displaces } from '../../scene/scene-effect.ts';
import { Board } from './board.ts';
import { captionOf } from './caption.ts';
import { HtmlPainter } from './paint-html.ts';
import { cssSize } from './projection.ts';

/** A scene that is off screen gets no frames, so it is given one, from which the GPU finds where its labels point. */
export async function prepareLabels(scene: LiveScene): Promise<void> {
  // What a hook has moved is found first, and what hides it after that.
  const rounds = scene.effects.some(displaces) ? 2 : 1;
  for (let round = 0; round < rounds && !scene.visible && scene.plugins.use(Board).members.size; round++) {
    // Nor do observers report there.
    scene.plugins.use(Board).measure();
    if (!scene.update()) return;
    capture(scene);
    scene.finishFrame();
    // The element's own wait needs no frame, which a hidden tab would never give.
    await (scene.host.element as HTMLElement & { settled(): Promise<void> }).settled();
  }
}

/** Paints the caption and the labels that a scene shows now over a picture of it. */
export function paintLabels(scene: LiveScene, canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')!;
  const { x, y, width, height } = scene.host.pictureBox.getBoundingClientRect();
  const { members } = scene.plugins.use(Board);
  const labels = [...members].filter(([, { label }]) => label.isShown).map(([element]) => element);
  // What is fading is painted as it will be.
  for (const fade of labels.flatMap((label) => label.getAnimations({ subtree: true }))) {
    if (fade.effect!.getTiming().iterations !== Infinity) fade.finish();
  }
  const layerOf = (element: Element) => +getComputedStyle(element).zIndex || 0;
  labels.sort((a, b) => layerOf(a) - layerOf(b));
  context.globalCompositeOperation = 'source-over';
  context.scale(canvas.width / width, canvas.height / height);
  context.translate(-x, -y);
  // A step's labels are inside its caption's element.
  const painter = new HtmlPainter(context, width / cssSize(scene)[0], (element) => members.has(element));
  for (const element of [captionOf(scene) ?? [], labels].flat()) painter.paint(element);
}
