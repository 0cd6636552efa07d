import { capture } from '../../runtime/compositor.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { displaces } from '../../scene/scene-effect.ts';
import { Board } from './board.ts';
import type { Label } from './label.ts';
import { cssSize } from './projection.ts';

// Paints labels onto a captured picture. No browser lets a page read back a rendering of its own HTML everywhere, so
// the page's layout is read instead: lines, backgrounds, borders and text.

/** How far down a letter's box the baseline is, in the common fonts. */
const BASELINE = 0.8;

type Context = CanvasRenderingContext2D;
type Place = (rect: DOMRect) => [x: number, y: number, width: number, height: number];

function paintBox(context: Context, element: Element, place: Place): void {
  const style = getComputedStyle(element);
  const rect = place(element.getBoundingClientRect());
  const radius = parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith('%') ? rect[3] / 100 : 1);
  const outline = new Path2D();
  outline.roundRect(...rect, radius);
  // A shadow stands for an edge, as it does on the default label.
  const border = parseFloat(style.borderTopWidth);
  if (border || style.boxShadow !== 'none') {
    context.strokeStyle = border ? style.borderTopColor : '#8886';
    context.lineWidth = 2 * (border || 1);
    context.stroke(outline);
  }
  context.fillStyle = style.backgroundColor;
  context.fill(outline);
}

function paintText(context: Context, node: Text, place: Place): void {
  const style = getComputedStyle(node.parentElement!);
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  const range = node.ownerDocument.createRange();
  // Letters are gathered into lines by where the page has put them.
  const lines = new Map<number, { text: string; start: number; height: number }>();
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const rect = [...range.getClientRects()].findLast(({ width }) => width);
    if (!rect) continue;
    const [x, top, , height] = place(rect);
    const line = lines.get(top) ?? { text: '', start: x, height };
    lines.set(top, { text: line.text + letter.replace(/\s/, ' '), start: Math.min(line.start, x), height });
  }
  for (const [top, line] of lines) {
    const text = style.textTransform === 'uppercase' ? line.text.toUpperCase() : line.text;
    context.fillText(text, line.start, top + line.height * BASELINE);
  }
}

function paintNode(context: Context, node: Node, place: Place): void {
  if (node.nodeType === Node.TEXT_NODE) return paintText(context, node as Text, place);
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  const element = node as Element & Partial<HTMLSlotElement>;
  if (element.localName === 'svg' || getComputedStyle(element).display === 'none') return;
  paintBox(context, element, place);
  const children = element.assignedNodes?.({ flatten: true }) ?? (element.shadowRoot ?? element).childNodes;
  for (const child of children) paintNode(context, child, place);
}

function paintLines(context: Context, { paths }: Label, place: Place): void {
  const [x, y] = place(paths[0].ownerSVGElement!.getBoundingClientRect());
  context.save();
  context.translate(x, y);
  context.lineCap = context.lineJoin = 'round';
  for (const path of paths) {
    const { fill, stroke, strokeWidth, strokeOpacity, strokeDasharray } = getComputedStyle(path);
    const outline = new Path2D(path.getAttribute('d') ?? '');
    const { globalAlpha } = context;
    context.fillStyle = fill;
    if (fill !== 'none') context.fill(outline);
    context.strokeStyle = stroke;
    context.lineWidth = parseFloat(strokeWidth);
    context.setLineDash(strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    context.globalAlpha *= +strokeOpacity;
    if (stroke !== 'none') context.stroke(outline);
    context.globalAlpha = globalAlpha;
  }
  context.restore();
}

/** A scene that is off screen gets no frames, so it is given one, from which the GPU finds where its labels point. */
export async function prepareLabels(scene: LiveScene): Promise<void> {
  // What a hook has moved is found first, and what hides it after that.
  const rounds = scene.effects.some(displaces) ? 2 : 1;
  for (let round = 0; round < rounds && !scene.visible && scene.plugins.use(Board).members.size; round++) {
    if (!scene.update()) return;
    capture(scene);
    scene.finishFrame();
    await scene.settled();
  }
}

/** Paints the labels that a scene shows now over a picture of it. */
export function paintLabels(scene: LiveScene, canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')!;
  const pictureBox = scene.host.pictureBox.getBoundingClientRect();
  const [width, height] = cssSize(scene);
  const scale = width / pictureBox.width;
  const place: Place = (rect) => [
    (rect.x - pictureBox.x) * scale,
    (rect.y - pictureBox.y) * scale,
    rect.width * scale,
    rect.height * scale,
  ];
  context.globalCompositeOperation = 'source-over';
  context.scale(canvas.width / width, canvas.height / height);
  context.textAlign = 'left';
  const labels = [...scene.plugins.use(Board).members.values()]
    .map(({ label }) => label)
    .filter(({ isShown, element }) => isShown && element.offsetWidth);
  for (const { element } of labels) {
    // What is fading is painted as it will be.
    for (const fade of element.getAnimations()) if (fade.effect!.getTiming().iterations !== Infinity) fade.finish();
  }
  const layerOf = ({ element }: Label) => +getComputedStyle(element).zIndex || 0;
  for (const label of labels.sort((a, b) => layerOf(a) - layerOf(b))) {
    context.globalAlpha = +getComputedStyle(label.element).opacity;
    paintLines(context, label, place);
    paintNode(context, label.element, place);
  }
}
