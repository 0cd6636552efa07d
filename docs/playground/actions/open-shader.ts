// A dropped Unity shader is written into the markup with its includes, so that it can be edited, and travels in a link.
import { isNode, MESH, SHADER_LAB } from '../markup/catalogue.ts';
import {
  type Edit,
  formatElement,
  formatScript,
  indent,
  insert,
  removeEffect,
  setGlsl,
  wrap,
} from '../markup/edits.ts';
import { type Item, scriptText, shaderText } from '../markup/outline.ts';
import { meshFor, sceneFor } from '../markup/starters.ts';
import { formatList, type Notice } from '../notices.ts';
import type { Session } from '../session.ts';
import { fileName, isShader } from '../work/file-kinds.ts';
import { type Entry, type OwnFiles } from '../work/files.ts';
import {
  dependenciesOf,
  isImageEffect,
  parseShader,
  readShaderFiles,
  type ShaderFile,
  shaderNameIn,
} from '../work/shader-files.ts';
import { hasOwnModel, shaderItem } from './scene-files.ts';
import { addTextures, spareImages } from './shader-textures.ts';

const ROBOT = 'models/robot.glb';

const includesOf = ({ text }: Session, item: Item) =>
  [...item.includes].map(([name, script]) => ({ name, text: scriptText(text, script) }));

/** Puts a shader on the author's model, in the place of any other; or else on a sample, in a scene of its own. */
function place(session: Session, { name, text: source }: ShaderFile, files: OwnFiles): void {
  const change = (plan: (text: string) => Edit | undefined, selects = false) =>
    session.edit(plan, { gesture: 'drop', files, selects });
  const old = shaderItem(session);
  // A new version keeps the values that have been set.
  if (old && shaderNameIn(shaderText(session.text, old)) === shaderNameIn(source)) {
    return change((text) => setGlsl(text, old, source));
  }
  const screen = isImageEffect(parseShader(source));
  const block = (content = '') =>
    `<${SHADER_LAB}${screen ? ' screen' : ''}>${indent(`\n${formatScript(source)}${content}`)}\n</${SHADER_LAB}>`;
  if (session.isIncomplete || !hasOwnModel(session)) {
    const sample = screen ? meshFor(ROBOT) : formatElement(MESH, { shape: 'sphere' });
    return session.open(sceneFor([block(`\n${sample}`)], name.replace(/\.\w+$/, '')), files.recent(), 'drop');
  }
  if (old) change((text) => removeEffect(text, old, () => false));
  const nodes = session.sceneItem!.children.filter(({ tag }) => isNode(tag));
  change(
    (text) =>
      nodes.length ? wrap(text, block(), nodes[0], nodes.at(-1)) : insert(text, block(), 'into', session.sceneItem!),
    true,
  );
}

/** Writes in the files that the shader lacks, and those that have just come again. Returns their names. */
function addIncludes(session: Session, available: ShaderFile[], files: OwnFiles): string[] {
  const item = () => shaderItem(session)!;
  const fresh = available.filter(({ drop }) => drop === files.drops.at(-1));
  const written = includesOf(session, item());
  const needed = dependenciesOf(shaderText(session.text, item()), [...fresh, ...written, ...available]);
  const added = needed.filter((file) => !written.includes(file));
  for (const { name, text: source } of added) {
    const plan = (text: string): Edit => {
      const old = [...item().includes].find(([other]) => fileName(other).toLowerCase() === name.toLowerCase());
      if (old) return setGlsl(text, { ...item(), scripts: [old[1]] }, source)!;
      return insert(text, formatScript(source, name), 'after', { ...item(), location: item().scripts[0] });
    };
    session.edit(plan, { gesture: 'drop', files });
  }
  return added.map(({ name }) => name);
}

/**
 * Shows a shader from the newest drop of `files`, or gives the present one what it needs from there. `spare` are the
 * files that nothing else uses. Returns what to say, or nothing if the drop was of no use to a shader.
 */
export async function openShader(
  session: Session,
  files: OwnFiles,
  spare: Entry[],
  signal: AbortSignal,
): Promise<Notice | undefined> {
  const available = await readShaderFiles(files.drops);
  signal.throwIfAborted();
  const old = shaderItem(session);
  const dropped = available.filter(({ name, drop }) => drop === files.drops.at(-1) && isShader(name));
  const roots = [...(old ? [shaderText(session.text, old)] : []), ...dropped.map(({ text }) => text)];
  const borrowed = new Set(roots.flatMap((text) => dependenciesOf(text, available)));
  const [shader, other] = dropped.filter((file) => !borrowed.has(file));
  if (shader && !shaderNameIn(shader.text) && !parseShader(shader.text)) {
    throw new Error(
      `“${shader.name}” is not a Unity shader in UTF-8: it has no Shader "Name" block. Your work is as it was.`,
    );
  }
  if (shader) place(session, shader, files);
  const item = shaderItem(session);
  if (!item || session.isIncomplete) return undefined;

  const included = addIncludes(session, available, files);
  const textures = addTextures(session, spareImages(spare, files), files);
  if (!shader && !included.length && !textures.text) return undefined;
  if (!files.drops.every((drop) => session.files.drops.includes(drop)) && !shader)
    session.edit(() => [], { gesture: 'drop', files });
  session.select(shaderItem(session)!);

  const sphere = () => shaderItem(session)?.children.find(({ attributes }) => attributes.get('shape') === 'sphere');
  const useRobot = () => session.setAttributes(session.elementOf(sphere()), { shape: null, src: ROBOT, size: '1' });
  const said = [
    shader
      ? `Opened ${formatList([shader.name, ...included])}.`
      : included.length && `Included ${formatList(included)}.`,
    other && `To see another, such as ${other.name}, drop it alone.`,
    shader && !hasOwnModel(session) && 'Drop a model to see it on that.',
    textures.text,
  ];
  const actions = textures.actions ?? (shader && sphere() ? { 'Try it on the robot': useRobot } : undefined);
  return { text: said.filter(Boolean).join(' '), actions };
}
