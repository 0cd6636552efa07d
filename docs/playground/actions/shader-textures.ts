// Dropped images become the textures of a Unity shader.
import { setAttributes } from '../markup/edits.ts';
import { shaderText } from '../markup/outline.ts';
import { formatList, type Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isImage, isShader } from '../work/file-kinds.ts';
import { type Entry, modelsIn, type OwnFiles, urlOf } from '../work/files.ts';
import { parseShader } from '../work/shader-files.ts';
import { matchTextures, type SpareImage } from '../work/texture-slots.ts';
import { shaderItem } from './scene-files.ts';

/** More buttons would not fit in a notice. The panel has a field for every texture. */
const MOST_SLOTS_OFFERED = 4;

export function spareImages(spare: Entry[], { drops }: OwnFiles): SpareImage[] {
  const meant = drops.filter(({ entries }) => !modelsIn(entries).length || entries.some(([path]) => isShader(path)));
  const contents = new Set(meant.flatMap(({ entries }) => entries.map(([, content]) => content)));
  return spare.flatMap(([path, content]) =>
    isImage(path) ? { name: fileName(path), isDoubtful: !contents.has(content) } : [],
  );
}

/** Gives images to the shader's free textures. Returns what it did, and buttons for an image whose place is unclear. */
export function addTextures(session: Session, images: SpareImage[], files?: OwnFiles): Notice {
  const item = shaderItem(session)!;
  const taken = new Set(item.attributes.values());
  const element = session.elementOf(item);
  const key = (name: string) => name.toLowerCase().replace(/[_-]/g, '');
  const isSet = (name: string) => [...item.attributes.keys()].some((other) => key(other) === key(name));
  const slots = (parseShader(shaderText(session.text, item))?.properties ?? []).filter(
    ({ name, type }) => type === '2D' && !isSet(name) && !(name === '_MainTex' && item.attributes.has('screen')),
  );
  const unused = images.filter(({ name }) => !taken.has(urlOf(name)));
  const matched = matchTextures(slots, unused);
  const attributes = Object.fromEntries([...matched].map(([{ name }, image]) => [name, urlOf(image)]));
  if (matched.size) session.edit((text) => setAttributes(text, item, attributes), { gesture: 'drop', files });

  const done = matched.size ? `Set ${formatList([...matched].map(([{ name }, image]) => `${name} to ${image}`))}.` : '';
  const next = unused.find(({ name, isDoubtful }) => !isDoubtful && ![...matched.values()].includes(name))?.name;
  const free = slots.filter((slot) => !matched.has(slot)).slice(0, MOST_SLOTS_OFFERED);
  if (!next || !free.length) return { text: done };
  const choose = (name: string) => () => {
    session.setAttributes(element, { [name]: urlOf(next) }, 'drop');
    const { text, actions } = addTextures(session, images);
    session.notices.tell(`Set ${name} to ${next}. ${text}`, actions);
  };
  const actions = Object.fromEntries(free.map(({ name }) => [name, choose(name)]));
  return { text: `${done} Which texture is ${next}?`, actions };
}
