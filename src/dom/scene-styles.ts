import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { adoptSheets, createSheet } from './sheets.ts';

const BASE =
  ':host{display:block;position:relative;box-sizing:border-box;width:100%;min-width:0;aspect-ratio:4/3;contain:content}' +
  // This width is for a parent that shrinks to fit.
  ':host:before{content:"";display:block;width:300px}' +
  ':host([hidden]),[hidden]{display:none!important}' +
  '#picture,canvas,img,slot{position:absolute;inset:0;display:block;width:100%;height:100%;object-fit:contain}' +
  // The grid puts a marker in each corner.
  '#picture{display:grid;grid:0 0/0 0;place-content:space-between;direction:ltr;writing-mode:horizontal-tb}' +
  '#picture{transition:visibility 1ms step-start}' +
  // A scene swaps its canvas as it starts and stops moving, which would cut off a touch that began on one.
  'canvas{object-fit:fill;pointer-events:none}' +
  'slot:not([name]){visibility:hidden}' +
  // Hotspots and panels make themselves visible, so they would outlast a scene under `visibility: hidden`.
  '#picture[inert]~slot{display:none}' +
  'slot:not([hidden])+#picture{opacity:0;pointer-events:none}' +
  // Labels and grips would point at a picture that is not there. They keep their boxes, which the camera allows for.
  ':is(.lost,[name=none]:not([hidden])+*)~:is(slot,.grip):not(#printed~*){clip-path:inset(50%)}' +
  // Each tab stop stands where what it leads to will be, since that is what the browser scrolls to.
  '#stop,#early{position:absolute;inset:0;pointer-events:none;outline-offset:-2px}' +
  '#stop{inset:auto auto 10px 10px;min-width:32px;min-height:32px}' +
  // The browser's own ring is dark, like these buttons. This one has a white band, so it shows on any picture.
  ':is(button,.grip):focus-visible{outline:2px solid #3b82f6;outline-offset:2px;box-shadow:0 0 0 2px #fff}' +
  '#printed{display:none;object-fit:contain}' +
  '@media print{#printed{display:block}#printed~#picture,#printed+slot{display:none}}';

/** As on an image, `width` and `height` yield to the page's own CSS. Two numbers keep their ratio in a narrow column. */
function sizeSheet(view: typeof globalThis, width: string, height: string): CSSStyleSheet {
  const sheet = createSheet(view, ':host{max-width:100%}');
  const { style } = sheet.cssRules[0] as CSSStyleRule;
  const length = (value: string) => (+value ? `${value}px` : value);
  style.width = length(width);
  if (+width && +height) style.aspectRatio = `${width}/${height}`;
  else style.height = length(height);
  return sheet;
}

/** The styles of a scene's shadow root, and its size. */
export class SceneStyles implements Plugin {
  private readonly styles = new Set([BASE]);

  constructor(private readonly scene: LiveScene) {}

  /** Sheets belong to one document, and the scene may have come from another. */
  connect(): void {
    const { element } = this.scene.host;
    const { width, height } = this.scene.values;
    const view = element.ownerDocument.defaultView;
    adoptSheets(element, [...this.styles], view && (width || height) ? [sizeSheet(view, width, height)] : []);
  }

  attributeChanged(name: string): void {
    if (name === 'width' || name === 'height') this.connect();
  }

  add(css: string): void {
    if (this.styles.has(css)) return;
    this.styles.add(css);
    this.connect();
  }

  remove(css: string): void {
    if (this.styles.delete(css)) this.connect();
  }
}

/** Adds CSS to a scene's shadow root, once. */
export const addStyles = (scene: LiveScene, css: string): void => scene.plugins.use(SceneStyles).add(css);
