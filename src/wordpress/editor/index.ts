// Registers the block. Its title and attributes come from block.json, by way of the server.
import { catalogue, loadCatalogue } from '../../../docs/playground/markup/catalogue.ts';
import { type BlockProps, SceneEditor } from './edit.ts';
import { save, VERSION } from './format.ts';
import { drawPostersOnSave } from './poster.ts';
import { blockEditor, blocks, h, pluginFile, ui, useEffect, useState, type View } from './wordpress.ts';

let loading: Promise<void> | undefined;

/** Waits for the manifest, which only a post with a scene fetches. */
function edit(props: BlockProps): View {
  const [isReady, setReady] = useState(catalogue.size > 0);
  const [failure, setFailure] = useState('');
  useEffect(() => {
    (loading ??= loadCatalogue(pluginFile('dist/custom-elements.json'))).then(
      () => setReady(true),
      () => setFailure('The plugin’s files could not be loaded. Reload the page.'),
    );
  }, []);
  const isNewer = (props.attributes.version ?? VERSION) > VERSION;
  const instructions = isNewer
    ? 'This scene was saved by a newer Effect Scene plugin. Update it to edit the scene.'
    : failure;
  const waiting = h(ui.Placeholder, { label: '3D scene', instructions }, !instructions && h(ui.Spinner));
  return h('figure', blockEditor.useBlockProps(), isReady && !isNewer ? h(SceneEditor, props) : waiting);
}

const CUBE = 'M12 3.5l7.5 4.25v8.5L12 20.5l-7.5-4.25v-8.5zM4.5 7.75L12 12l7.5-4.25M12 12v8.5';
const icon = h(
  'svg',
  { viewBox: '0 0 24 24' },
  h('path', { d: CUBE, fill: 'none', stroke: 'currentColor', strokeWidth: 1.5 }),
);

blocks.registerBlockType('effect-scene/scene', { icon, edit, save });
drawPostersOnSave();
