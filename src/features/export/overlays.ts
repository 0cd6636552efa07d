import { CompanionElement, type LiveScene } from '../../core/index.ts';
import { HtmlPainter, type TextSink } from './paint-html.ts';

/** A label's point is found in one frame, what hides it in the next, and its side in a third. One more is to spare. */
const SETTLING_FRAMES = 4;

/** Runs the frames that labels need to find their places, without drawing a picture or waiting for the GPU. */
export function settleOverlays(scene: LiveScene): void {
  scene.plugins.call('flush');
  for (let frame = 0; frame < SETTLING_FRAMES && scene.update(); frame++) {
    scene.finishFrame();
    scene.plugins.call('flush');
  }
}

/** Paints the caption and the labels that a scene shows now over a picture of it. With a `sink`, that gets their text. */
export function paintOverlays(scene: LiveScene, canvas: HTMLCanvasElement, sink?: TextSink): void {
  const { x, y, width, height } = scene.host.pictureBox.getBoundingClientRect();
  const overlays = scene.plugins.all.flatMap((plugin) => plugin.overlays?.() ?? []);
  if (!width || !overlays.length) return;
  // What is fading is painted as it will be.
  for (const fade of overlays.flatMap((element) => element.getAnimations({ subtree: true }))) {
    if (fade.effect!.getTiming().iterations !== Infinity) fade.finish();
  }
  const layerOf = (element: Element) => +getComputedStyle(element).zIndex || 0;
  const context = canvas.getContext('2d')!;
  context.save();
  context.globalCompositeOperation = 'source-over';
  context.scale(canvas.width / width, canvas.height / height);
  context.translate(-x, -y);
  const zoom = (width * scene.viewport.pixelRatio) / scene.viewport.width;
  // A step's labels are inside its caption's element. They are painted on their own, or if hidden, not at all.
  const painter = new HtmlPainter(context, zoom, (element) => element instanceof CompanionElement, sink);
  for (const element of overlays.sort((a, b) => layerOf(a) - layerOf(b))) painter.paint(element);
  context.restore();
}
