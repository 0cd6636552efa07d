import { type EffectChangeEvent, HoverElement, type LiveScene, sceneOf, type ToolTarget } from '../../core/index.ts';

/** In milliseconds after the reader's last change. */
const PREVIEW_TIME = 1500;

let lit: LiveScene | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

const endPreview = () => lit?.hover.point('controls', null);

/** Lights a hover effect while its own attributes are tuned: the pointer cannot be on the model and on a slider. */
export function previewHover({ element, attribute }: EffectChangeEvent): void {
  const { node } = element as ToolTarget;
  const scene = sceneOf(element);
  if (!scene || !node?.effect?.hover) return;
  if (scene !== lit || attribute === 'active') endPreview();
  if (HoverElement.observedAttributes.includes(attribute)) return;
  const [item] = scene.coveredBy(node);
  (lit = scene).hover.point('controls', item ? { item } : null);
  clearTimeout(timer);
  timer = setTimeout(endPreview, PREVIEW_TIME);
}
