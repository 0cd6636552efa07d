// Paints HTML onto a canvas, from the page's own layout. Handing the markup to the browser as an SVG image would need
// `img-src data:`, which a strict Content-Security-Policy forbids. The browser still shapes and draws each word.

type Context = CanvasRenderingContext2D;

/** Takes a word, whose baseline starts at this point, in the context's present font, colour and transform. */
export type TextSink = (context: Context, word: string, x: number, y: number) => void;

/** Stands for a `box-shadow`, as the edge of the default label. */
const SHADOW_EDGE = '#8886';
/** Where an underline and a line through the text lie, as shares of the font's size below the baseline. */
const DECORATIONS = { underline: 0.12, 'line-through': -0.3 };

const TRANSFORMS: Record<string, (word: string) => string> = {
  uppercase: (word) => word.toUpperCase(),
  lowercase: (word) => word.toLowerCase(),
  capitalize: (word) => word.replace(/(?<![\p{L}\p{N}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase()),
};

/** Paints elements at their places in the viewport. `zoom` is how much a CSS transform has enlarged them there. */
export class HtmlPainter {
  constructor(
    private readonly context: Context,
    private readonly zoom: number,
    private readonly skips: (element: Element) => boolean,
    private readonly writeText: TextSink = (context, word, x, y) => context.fillText(word, x, y),
  ) {}

  paint(element: Element): void {
    const { context } = this;
    const style = getComputedStyle(element);
    if (style.display === 'none') return;
    context.save();
    context.globalAlpha *= +style.opacity;
    const isVisible = style.visibility === 'visible';
    if (element.namespaceURI !== element.ownerDocument.documentElement.namespaceURI) {
      if (isVisible && element.localName === 'path') this.paintPath(element as SVGPathElement, style);
    } else if (style.display !== 'contents') {
      const outline = this.outlineOf(element, style);
      if (isVisible) this.paintBox(element, style, outline);
      if (style.overflow !== 'visible' || style.clipPath !== 'none') context.clip(outline);
    }
    for (const child of childrenOf(element, style)) {
      if (child.nodeType === Node.TEXT_NODE && isVisible) this.paintText(child as Text, style);
      else if (child.nodeType === Node.ELEMENT_NODE && !this.skips(child as Element)) this.paint(child as Element);
    }
    context.restore();
  }

  private outlineOf(element: Element, { borderTopLeftRadius: radius }: CSSStyleDeclaration): Path2D {
    const outline = new Path2D();
    for (const { x, y, width, height } of element.getClientRects()) {
      outline.roundRect(x, y, width, height, parseFloat(radius) * (radius.endsWith('%') ? height / 100 : this.zoom));
    }
    return outline;
  }

  private paintBox(element: Element, style: CSSStyleDeclaration, outline: Path2D): void {
    const { context, zoom } = this;
    const border = parseFloat(style.borderTopWidth);
    if (style.boxShadow !== 'none') {
      Object.assign(context, { strokeStyle: SHADOW_EDGE, lineWidth: 2 * zoom });
      context.stroke(outline);
    }
    context.fillStyle = style.backgroundColor;
    context.fill(outline);
    context.save();
    context.clip(outline);
    if (isReadableImage(element)) {
      const { x, y, width, height } = element.getBoundingClientRect();
      context.drawImage(element, x, y, width, height);
    }
    Object.assign(context, { strokeStyle: style.borderTopColor, lineWidth: 2 * border * zoom });
    if (border) context.stroke(outline);
    context.restore();
  }

  private paintPath(path: SVGPathElement, style: CSSStyleDeclaration): void {
    const { context } = this;
    const { fill, fillRule, stroke, strokeWidth, strokeOpacity, strokeDasharray, strokeLinecap, strokeLinejoin } =
      style;
    const outline = new Path2D(path.getAttribute('d') ?? '');
    const { a, b, c, d, e, f } = path.getScreenCTM()!;
    context.transform(a, b, c, d, e, f);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineCap: strokeLinecap, lineJoin: strokeLinejoin });
    if (fill !== 'none') context.fill(outline, fillRule as CanvasFillRule);
    context.lineWidth = parseFloat(strokeWidth);
    context.setLineDash(strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    context.globalAlpha *= +strokeOpacity;
    if (stroke !== 'none') context.stroke(outline);
  }

  private paintText(node: Text, style: CSSStyleDeclaration): void {
    const { context } = this;
    const size = parseFloat(style.fontSize) * this.zoom;
    const caps = style.fontVariantCaps === 'small-caps' ? 'small-caps' : '';
    context.font = `${style.fontStyle} ${caps} ${style.fontWeight} ${size}px ${style.fontFamily}`;
    const letterSpacing = `${(parseFloat(style.letterSpacing) || 0) * this.zoom}px`;
    // newer-browsers: without it, each word still starts in its place
    // newer-browsers: without `letterSpacing`, words still start where the page has them
    Object.assign(context, { fillStyle: style.color, textAlign: 'left', letterSpacing });
    const metrics: Partial<TextMetrics> = context.measureText('');
    // newer-browsers: without it, the baseline is that of the common fonts
    const { fontBoundingBoxAscent: ascent = 0.8, fontBoundingBoxDescent: descent = 0.2 } = metrics;
    const baselineOf = ({ y, height }: DOMRect) => y + (height * ascent) / (ascent + descent);
    for (const { text, rect, direction } of runsOf(node)) {
      context.direction = direction ?? (style.direction as CanvasDirection);
      this.writeText(context, TRANSFORMS[style.textTransform]?.(text) ?? text, rect.x, baselineOf(rect));
    }
    for (const [line, drop] of Object.entries(DECORATIONS)) {
      if (!style.textDecorationLine.includes(line)) continue;
      for (const rect of rectsOf(node, 0, node.length)) {
        context.fillRect(rect.x, baselineOf(rect) + drop * size, rect.width, this.zoom);
      }
    }
  }
}

/** The nodes that are rendered inside an element. */
function childrenOf(element: Element & Partial<HTMLSlotElement>, style: CSSStyleDeclaration): Iterable<Node> {
  // These keep their layout, though none of it is shown.
  if (element.matches('details:not([open])')) return element.querySelectorAll(':scope > summary:first-of-type');
  if (style.getPropertyValue('content-visibility') === 'hidden') return [];
  return element.assignedNodes?.({ flatten: true }) ?? (element.shadowRoot ?? element).childNodes;
}

/** An image from another origin would make the whole canvas unreadable, unless it came by CORS. */
function isReadableImage(element: Element): element is HTMLImageElement {
  const { localName, naturalWidth, crossOrigin, currentSrc } = element as HTMLImageElement;
  if (localName !== 'img' || !naturalWidth) return false;
  return crossOrigin !== null || currentSrc.startsWith('data:') || new URL(currentSrc).origin === origin;
}

function rectsOf(node: Text, start: number, end: number): DOMRect[] {
  const range = node.ownerDocument.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter(({ width }) => width > 0);
}

/** A text's words, split wherever the page has broken the line or changed the direction of writing. */
function* runsOf(node: Text): Generator<{ text: string; rect: DOMRect; direction?: CanvasDirection }> {
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    const ends = [...word.matchAll(/.\p{M}*/gu)].map((letter) => index + letter.index + letter[0].length);
    for (let start = index, first = 0; first < ends.length; start = ends[first - 1]) {
      let last = first;
      while (last + 1 < ends.length && rectsOf(node, start, ends[last + 1]).length < 2) last++;
      const [rect, head] = [ends[last], ends[first]].map((end) => rectsOf(node, start, end).at(-1));
      const text = node.data.slice(start, ends[last]);
      // Its first letter is at its right end if it runs from right to left. A lone letter does not tell.
      if (rect && head)
        yield { text, rect, direction: last > first ? (head.x > rect.x + 1 ? 'rtl' : 'ltr') : undefined };
      first = last + 1;
    }
  }
}
