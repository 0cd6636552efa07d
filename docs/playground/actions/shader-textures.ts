// Dropped images become the textures of a Unity shader.
import { setAttributes } from '../markup/edits.ts';
import { shaderText } from '../markup/outline.ts';
import { formatList, type Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isImage, isShader } from '../work/file-kinds.ts';
import { type Drop, type Entry, modelsIn, type OwnFiles, urlOf } from '../work/files.ts';
import { parseShader } from '../work/shader-files.ts';
import { matchTextures, type SpareImage } from '../work/texture-slots.ts';
import { shaderItem } from './scene-files.ts';

/** More buttons would not fit in a notice. The panel has a field for every texture. */
const MOST_SLOTS_OFFERED = 4;

/** An image is doubtful if it came with a model and no shader, or no later than the shader before the present one. */
export function spareImages(spare: Entry[], { drops }: OwnFiles): SpareImage[] {
  const hasShader = ({ entries }: Drop) => entries.some(([path]) => isShader(path));
  const start = drops.indexOf(drops.filter(hasShader).at(-2)!) + 1;
  return spare.flatMap(([path, content]) => {
    const drop = drops.find(({ entries }) => entries.some(([, other]) => other === content));
    if (!drop || !isImage(path)) return [];
    const isDoubtful = drops.indexOf(drop) < start || (modelsIn(drop.entries).length > 0 && !hasShader(drop));
    return { name: fileName(path), isDoubtful };
  });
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
  return { text: `${done} Which texture is ${next}?`.trim(), actions };
}
