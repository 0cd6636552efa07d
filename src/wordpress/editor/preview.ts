// The live scene, in a frame: it keeps the markup's styles from the editor, and has the elements whichever
// document the editor draws its blocks in.
import { SCENE } from '../../../docs/playground/markup/catalogue.ts';
import { createPatcher } from '../../../docs/playground/preview/patch.ts';
import type { EffectScene } from '../../../elements/effect-scene.ts';
import type { NamedFile } from './format.ts';
import { parse, valuesIn } from './markup.ts';
import { data, h, pluginFile, useEffect, useLayoutEffect, useMemo, useState, type View } from './wordpress.ts';

const SCRIPT = pluginFile('dist/effect-scene.classic.js');

/** The markup is sanitised already. The policy is a second fence, since an Administrator may open an Author's post. */
const PAGE = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="script-src ${pluginFile('dist/').split('?')[0]} blob: 'wasm-unsafe-eval'">
<style>html { overflow: hidden } body { display: flow-root; margin: 0; font: 16px/1.5 system-ui, sans-serif }</style>
<script src="${SCRIPT}"></script>
<body>`;

export const sceneIn = (body?: HTMLElement): EffectScene | undefined =>
  body?.querySelector<EffectScene>(SCENE) ?? undefined;

interface Props {
  markup: string;
  files: NamedFile[];
  isSelected: boolean;
  /** The frame's body, once it has loaded. */
  body?: HTMLElement;
  onLoad(this: void, body: HTMLElement): void;
}

export function Preview({ markup, files, isSelected, body, onLoad }: Props): View {
  const [height, setHeight] = useState(0);
  // Each is empty while WordPress is still asking for it, or if it has been deleted.
  const urls = data.useSelect(
    (select) =>
      JSON.stringify(files.map(({ id }) => select('core').getMedia(id, { context: 'view' })?.source_url ?? '')),
    [files],
  );
  const patch = useMemo(() => body && createPatcher(body), [body]);

  // At once, so that a poster which is drawn next shows this markup.
  useLayoutEffect(() => {
    const wanted = parse(markup).body;
    const found = JSON.parse(urls) as string[];
    const byName = new Map(files.map(({ name }, at) => [decodeURIComponent(name), found[at]]));
    for (const attribute of valuesIn(wanted)) attribute.value = byName.get(attribute.value) ?? attribute.value;
    patch?.(wanted);
  }, [patch, markup, urls]);

  useEffect(() => {
    if (!body) return undefined;
    const observer = new body.ownerDocument.defaultView!.ResizeObserver(() => setHeight(body.offsetHeight));
    observer.observe(body);
    return () => observer.disconnect();
  }, [body]);

  return h('iframe', {
    title: 'Preview of the 3D scene',
    srcDoc: PAGE,
    onLoad: ({ target }: { target: HTMLIFrameElement }) => onLoad(target.contentDocument!.body),
    style: {
      display: 'block',
      width: '100%',
      aspectRatio: '4 / 3',
      height: height || undefined,
      border: 0,
      // The first click must reach the editor, to select the block.
      pointerEvents: isSelected ? 'auto' : 'none',
    },
  });
}
