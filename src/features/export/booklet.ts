import { addChild, forPaper, type LiveScene, type Plugin, SceneStyles, type Sequence } from '../../core/index.ts';
import { paintOverlays } from './overlays.ts';
import type { TextSink } from './paint-html.ts';
import { OfflineSession, sequenceOf } from './session.ts';

/** In CSS pixels: the width of A4 or Letter within margins, and a height at which two figures share a page. */
const FIGURE = { width: 680, height: 395, density: 300 / 96 };
const SVG = 'http://www.w3.org/2000/svg';

/** Paper is white, whatever the page's theme. */
const ON_PAPER = 'slot:not([name]){color-scheme:light;color:#000}';
const STYLES = `@media print {
  :host { width: 100% !important; max-width: none !important; height: auto !important; min-height: 0 !important; max-height: none !important; aspect-ratio: auto !important;
    position: static !important; contain: none !important; container-type: normal !important; overflow: visible !important; background: none !important }
  :host:before, #printed ~ * { display: none !important }
  #printed { color: #000; color-scheme: light }
  #printed h1 { margin: 0 0 4mm; font: bold 20pt/1.2 system-ui, sans-serif; break-after: avoid }
  #printed figure { margin: 0 0 4mm; padding-top: 3mm; border-top: 0.5pt solid #888; break-inside: avoid }
  #printed figcaption { display: flex; gap: 4mm; align-items: baseline; font: 11pt/1.4 system-ui, sans-serif }
  #printed figcaption > b { font-size: 22pt; line-height: 1; min-width: 1.2em }
  #printed figcaption div > * { margin: 0; font-size: inherit }
  #printed .picture { position: relative; max-width: ${FIGURE.width}px; margin: 0 auto }
  #printed .picture canvas { position: static; height: auto }
  #printed .picture svg { position: absolute; inset: 0; width: 100%; height: 100%; stroke: none }
}`;

/** Sets words in an SVG instead of painting them, so that a PDF has them as text. */
const svgText =
  (svg: SVGSVGElement): TextSink =>
  (context, word, x, y) => {
    const text = svg.appendChild(document.createElementNS(SVG, 'text'));
    const { font, fillStyle, globalAlpha, direction } = context;
    text.textContent = word;
    text.setAttribute('transform', context.getTransform().translate(x, y).toString());
    // `x` is its left end in either direction.
    const textAnchor = direction === 'rtl' ? 'end' : 'start';
    Object.assign(text.style, { font, fill: fillStyle, opacity: globalAlpha, direction, textAnchor });
  };

/** Prints a scene that has steps as one numbered figure for each. */
export default class Booklet implements Plugin {
  constructor(private readonly scene: LiveScene) {}

  print(signal: AbortSignal): HTMLElement | undefined {
    const { scene } = this;
    const sequence = sequenceOf(scene);
    // A film that is being made has the scene to itself.
    if (scene.driver.isOffline) return undefined;
    if (!sequence || sequence.steps.length < 2 || scene.values.printSteps === 'current') return undefined;
    const booklet = document.createElement('div');
    const page = scene.host.element.ownerDocument;
    if (page.title && !page.querySelector('h1')) addChild(booklet, 'h1', { textContent: page.title, part: 'title' });

    const session = new OfflineSession(scene, FIGURE, ON_PAPER);
    try {
      session.set('paused', true);
      scene.camera.glide(true);
      sequence.steps.forEach((_, at) => this.addFigure(booklet, session, sequence, at + 1));
    } finally {
      session.close();
    }
    const styles = scene.plugins.use(SceneStyles);
    styles.add(STYLES);
    signal.addEventListener('abort', () => styles.remove(STYLES));
    return booklet;
  }

  private addFigure(booklet: HTMLElement, session: OfflineSession, sequence: Sequence, step: number): void {
    const figure = addChild(booklet, 'figure', { part: 'figure' });
    const caption = addChild(figure, 'figcaption');
    addChild(caption, 'b', { textContent: `${step}` });
    addChild(caption, 'div').append(sequence.steps[step - 1].copyCaption());

    sequence.preview({ step });
    session.settle();
    const canvas = session.draw();
    const svg = document.createElementNS(SVG, 'svg');
    svg.setAttribute('viewBox', `0 0 ${canvas.width} ${canvas.height}`);
    paintOverlays(this.scene, canvas, svgText(svg));
    addChild(figure, 'div', { className: 'picture' }).append(forPaper(canvas), svg);
    figure.append(...this.scene.plugins.all.flatMap((plugin) => plugin.figureNote?.() ?? []));
  }
}
