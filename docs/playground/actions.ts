// What comes into the playground and what goes out of it.
import { attributeOf, SCENE } from './catalogue.ts';
import { examples } from './examples.ts';
import { type Dropped, modelsIn, urlOf } from './files.ts';
import { playgroundHash, readHash } from './link.ts';
import { sanitiseText } from './sanitise.ts';
import type { Session } from './session.ts';
import { snippetOf, withoutScriptTag } from './snippet.ts';
import { sceneFor } from './starters.ts';
import { fileName } from '../../src/loaders/dropped.ts';

/** Runs an action, and shows why if it fails. */
export async function attempt(session: Session, action: (session: Session) => unknown): Promise<void> {
  try {
    await action(session);
  } catch (error) {
    session.tell((error as Error).message, true);
  }
}

/** The relative URLs in the markup. */
const filesNamed = ({ outline }: Session) => [
  ...new Set(
    outline.items.flatMap(({ tag, attributes }) =>
      [...attributes]
        .filter(([name, value]) => attributeOf(tag, name)?.kind === 'url' && value && !URL.canParse(value))
        .map(([, value]) => value),
    ),
  ),
];

export async function openLink(session: Session): Promise<void> {
  try {
    const markup = await readHash(location.hash);
    if (markup === undefined) return;
    const { text, removed } = sanitiseText(withoutScriptTag(markup));
    session.open(text);
    session.tell(removed.length ? `Left out of this link, as unknown or unsafe: ${removed.join(', ')}.` : '', true);
  } finally {
    if (!session.text) session.open([...examples.values()][0]);
  }
}

export function openFiles(session: Session, dropped: Dropped): void {
  if (!dropped.length) throw new Error('There are no files in that.');
  const paths = dropped.map(([path]) => path);
  const [model, ...otherModels] = modelsIn(paths);
  const isCompanion = (path: string) => /\.(png|jpe?g|webp|avif|gif|svg|ktx2|bin|mtl|glsl|frag)$/i.test(path);
  if (!model && !paths.some(isCompanion)) {
    throw new Error(`“${fileName(paths[0])}” is not a GLB, glTF, OBJ or STL model. Unpack it, or export it as GLB.`);
  }
  const { files } = session;
  files.add(dropped);

  // A shared link, or an earlier export of the same model, has been waiting for these.
  const named = filesNamed(session).map((url) => files.find(url));
  if (!model || named.some((path) => modelsIn(paths).includes(path!))) {
    session.follow();
    const use = model || modelsIn(files.paths).length ? '' : ` Use it by name, as in texture="${urlOf(paths[0])}".`;
    return session.tell(`Added ${paths.length > 1 ? `${paths.length} files` : fileName(paths[0])}.${use}`);
  }
  session.open(sceneFor(urlOf(model), fileName(model)));
  session.tab = 'Elements';
  const others = otherModels.length ? ` For another, such as ${urlOf(otherModels[0])}, change src.` : '';
  session.tell(`Opened ${fileName(model)}. Now add an effect.${others}`);
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt('This browser keeps the page from the clipboard. Copy it from here:', text);
  }
}

export async function copySnippet(session: Session): Promise<void> {
  await copy(snippetOf(session.text));
  const named = filesNamed(session);
  const companions = session.files.paths.length > 1 && named.some((url) => session.files.find(url));
  const needed = ["the package's dist/ folder", ...named, ...(companions ? ['the files that came with it'] : [])];
  session.tell(
    `Snippet copied. Paste it into your page, and put ${new Intl.ListFormat('en-GB').format(needed)} beside that page.`,
  );
}

export async function shareLink(session: Session): Promise<void> {
  await copy(new URL(playgroundHash(session.text), location.href).href);
  const own = filesNamed(session).filter((url) => session.files.find(url));
  session.tell(`Link copied.${own.length ? ` It holds no files: send ${own.join(', ')} with it, to drop in.` : ''}`);
}

export async function savePoster(session: Session): Promise<void> {
  const { scene } = session.preview;
  if (!scene) throw new Error(`There is no <${SCENE}> to draw.`);
  const href = URL.createObjectURL(await scene.toBlob());
  Object.assign(document.createElement('a'), { href, download: 'poster.png' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  session.tell('Saved poster.png. With poster="poster.png", the scene shows it while it loads.');
}

/** Writes the view that the reader has turned to into the markup. */
export function keepView(session: Session): void {
  const { scene } = session.preview;
  const { eye, orbit } = scene!.scene.camera;
  const decimals = Math.max(3 - Math.floor(Math.log10(orbit.distance)), 0);
  const spell = (numbers: Iterable<number>) => Array.from(numbers, (number) => +number.toFixed(decimals)).join(' ');
  const [position, target] = [spell(eye), spell([orbit.x, orbit.y, orbit.z])];
  session.setAttribute(scene, 'camera-position', position);
  session.setAttribute(scene, 'camera-target', target);
  session.tell('The scene now starts from this view.');
}
