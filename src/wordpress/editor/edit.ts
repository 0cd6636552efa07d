// The block in the editor.
import { namesFile, SCENE } from '../../../docs/playground/markup/catalogue.ts';
import { type Chosen, libraryButton } from './controls.ts';
import { type NamedFile, type Stored, VERSION } from './format.ts';
import { importFiles } from './import-files.ts';
import { parse, setModel, valuesIn } from './markup.ts';
import { usePoster } from './poster.ts';
import { Preview } from './preview.ts';
import { type Edit, Sidebar } from './sidebar.ts';
import { blockEditor, h, ui, useState, type View } from './wordpress.ts';

export interface BlockProps {
  attributes: Stored;
  setAttributes(this: void, changes: Partial<Stored>): void;
  isSelected: boolean;
}

/** What a post keeps of a scene. Of two files with one name, the later is meant. */
function toStored(body: HTMLElement, files: NamedFile[]): Partial<Stored> {
  const named = new Set(valuesIn(body).map(({ value }) => encodeURIComponent(value)));
  return {
    version: VERSION,
    markup: encodeURIComponent(body.innerHTML.trim()),
    files: [...new Map(files.map((file) => [file.name, file])).values()].filter(({ name }) => named.has(name)),
    alt: body.querySelector(SCENE)?.getAttribute('alt') ?? '',
  };
}

/** The paths that are neither URLs nor in the media library. */
const missingFiles = (body: HTMLElement, files: NamedFile[]) =>
  valuesIn(body)
    .filter(
      ({ ownerElement, name, value }) => namesFile(ownerElement!.localName, name, value) && !/^(\w+:|\/)/.test(value),
    )
    .map(({ value }) => value)
    .filter((path) => !files.some(({ name }) => name === encodeURIComponent(path)));

export function SceneEditor({ attributes, setAttributes, isSelected }: BlockProps): View {
  const { files } = attributes;
  const markup = decodeURIComponent(attributes.markup);
  const [live, setLive] = useState<HTMLElement | undefined>(undefined);
  const [draft, setDraft] = useState<string | null>(null);
  const [notice, setNotice] = useState('');
  const [isBusy, setBusy] = useState(false);
  usePoster(attributes, setAttributes, live);

  const edit: Edit = (change, file) => {
    const { body } = parse(markup);
    change(body);
    setAttributes(toStored(body, file ? [...files, { name: encodeURIComponent(file.filename), id: file.id }] : files));
  };
  const take = (text: string, added: NamedFile[] = [], removedBefore: string[] = []) => {
    const { body, removed } = parse(text);
    if (!body.querySelector(SCENE)) return setNotice(`That markup has no <${SCENE}>.`);
    const lost = [...removedBefore, ...removed];
    const missing = missingFiles(body, [...files, ...added]);
    const messages = [
      lost.length && `Left out, since a post cannot hold them: ${lost.join(', ')}.`,
      missing.length && `Choose these files in the sidebar, or upload the playground’s zip: ${missing.join(', ')}.`,
    ];
    setNotice(messages.filter(Boolean).join(' '));
    setAttributes(toStored(body, [...files, ...added]));
    setDraft(null);
  };
  const takeFiles = (chosen: Iterable<File>) => {
    setBusy(true);
    importFiles([...chosen], markup)
      .then((imported) => take(imported.markup, imported.files, imported.removed))
      .catch(({ message }: Error) => setNotice(message))
      .finally(() => setBusy(false));
  };

  const onChange = ({ target }: { target: HTMLInputElement }) => takeFiles(target.files!);
  const onClick = ({ target }: { target: HTMLInputElement }) => (target.value = '');
  const sources = h(
    'div',
    { style: { display: 'flex', flexWrap: 'wrap', gap: 8 } },
    h(ui.FormFileUpload, { variant: 'primary', multiple: true, isBusy, onChange, onClick }, 'Upload'),
    libraryButton('Media Library', (file: Chosen) => edit((body) => setModel(body, file.filename), file), ['model']),
    h(
      ui.Button,
      { variant: 'secondary', onClick: () => (setNotice(''), setDraft(markup)) },
      markup ? 'Edit markup' : 'Paste markup',
    ),
  );
  const message = notice && h(ui.Notice, { status: 'warning', onRemove: () => setNotice('') }, notice);
  const instructions =
    'Upload a model or a zip from the playground, pick a model from your library, or paste a scene’s markup.';

  return h(
    'div',
    null,
    draft === null && message,
    markup
      ? h(Preview, { markup, files, isSelected, body: live, onLoad: setLive })
      : h(ui.Placeholder, { label: '3D scene', instructions }, sources, h(ui.DropZone, { onFilesDrop: takeFiles })),
    markup &&
      h(
        blockEditor.InspectorControls,
        null,
        h(ui.PanelBody, { title: 'Model' }, sources),
        h(Sidebar, { markup, edit, live }),
      ),
    draft !== null &&
      h(
        ui.Modal,
        { title: 'The scene’s markup', onRequestClose: () => setDraft(null), style: { width: 'min(60em, 100%)' } },
        message,
        h(ui.TextareaControl, {
          label: 'Markup',
          value: draft,
          onChange: setDraft,
          rows: 16,
          spellCheck: false,
          style: { fontFamily: 'monospace' },
        }),
        h(ui.Button, { variant: 'primary', onClick: () => take(draft) }, 'Use this markup'),
      ),
  );
}
