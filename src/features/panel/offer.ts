// Which rows a panel has.
import {
  type AttributeElement,
  type DeclaredType,
  elementsByIds,
  flag,
  isTarget,
  nearestNames,
  tidy,
  type ToolTarget,
} from '../../core/index.ts';
import { Binding, type RowOptions, type AttributeRef } from './binding.ts';
import { isAuthorOnly, lacksHover } from './idle-reasons.ts';

/** An `<effect-control>`. */
export type Row = AttributeElement & RowOptions & { for: string | null; attribute: string | null };

export interface Offer {
  main: Binding[];
  /** What every node has, where all attributes are asked for. It is folded away. */
  common: Binding[];
  /** Warnings of ids and attributes that were not found. */
  problems: string[];
}

const HIDDEN = { ...flag(), attribute: 'hidden' };

export const rowsIn = (host: Element): Row[] => [...host.querySelectorAll<Row>('effect-control')];

function refsOf(element: ToolTarget): AttributeRef[] {
  // An element may declare an attribute again with a better type, as <effect-animate> does `from` and `to`. The later wins.
  const types = new Map([...element.types].map(([name, type]) => [type.attribute, { element, name, type }]));
  if (element.node) types.set('hidden', { element, name: 'hidden', type: HIDDEN });
  return [...types.values()].filter(({ type }) => /^[\w-]+$/.test(type.attribute));
}

function refNamed(element: ToolTarget, word: string, problems: string[]): AttributeRef[] {
  if (word === 'hidden') return [{ element, name: word, type: HIDDEN }];
  const refs = refsOf(element);
  const attribute = element.findType(word)?.[1].attribute;
  const found = refs.filter(({ type }) => type.attribute === attribute);
  // Its attributes may be in a shader's file that is still on its way.
  if (found.length || element.isIncomplete) return found;
  const names = refs.map(({ type }) => type.attribute);
  problems.push(`<${element.localName}> has no "${word}". Did you mean "${nearestNames(word, names)[0]}"?`);
  return [];
}

/** The attributes of `NodeElement` if the element is one. It is found by what it has, as it may be another frame's. */
function nodeTypesOf(element: ToolTarget): Map<string, DeclaredType> {
  let types = new Map<string, DeclaredType>();
  let type = element.constructor as typeof AttributeElement;
  for (; type.attributeTypes?.has('shape'); type = Object.getPrototypeOf(type)) types = type.attributeTypes;
  return types;
}

/** What `controls` lists; with no words, what a reader can make sense of. */
function listed(
  element: ToolTarget,
  words: string[],
  problems: string[],
): [main: AttributeRef[], common: AttributeRef[]] {
  if (words.length && !words.includes('*')) {
    return [[...new Set(words)].flatMap((word) => refNamed(element, word, problems)), []];
  }
  const all = refsOf(element).filter((ref) => !lacksHover(ref) && !ref.type.unlisted);
  const nodeTypes = nodeTypesOf(element);
  const isCommon = ({ name, type }: AttributeRef) => name === 'hidden' || nodeTypes.get(name) === type;
  const inherited = (Object.getPrototypeOf(element.constructor) as typeof AttributeElement).attributeTypes;
  const own = all.filter((each) => !isCommon(each)).sort((a, b) => +inherited.has(a.name) - +inherited.has(b.name));
  if (words.length) return own.length ? [own, all.filter(isCommon)] : [all, []];
  // A reader knows no names of parts or files, and no ids.
  const isTunable = (ref: AttributeRef) => !['text', 'url', 'names'].includes(ref.type.kind) && !isAuthorOnly(ref);
  return [(own.length ? own : all).filter(isTunable), []];
}

function bindRow(host: AttributeElement, row: Row, target: ToolTarget | undefined, problems: string[]): Binding[] {
  const word = tidy(row.attribute ?? '');
  const elements = elementsByIds(row, row.for).flatMap(([id, element]) => {
    if (isTarget(element)) return element;
    problems.push(`<effect-control for="${id}"> is not the id of a scene, a mesh or an effect.`);
    return [];
  });
  if (!row.for && target) elements.push(target);
  if (!word) problems.push('An <effect-control> needs an attribute, such as attribute="opacity".');
  const refs = word ? elements.flatMap((element) => refNamed(element, word, problems)) : [];
  const { label, min, max, step } = row;
  const isBad = !((min ?? -Infinity) < (max ?? Infinity) && (step ?? 1) > 0);
  if (isBad) problems.push(`<effect-control attribute="${word}"> needs a min below its max, and a step above 0.`);
  return refs.length ? [new Binding(host, refs, isBad ? { label } : { label, min, max, step })] : [];
}

export function offerOf(host: AttributeElement & { for: string | null }, target?: ToolTarget): Offer {
  const problems: string[] = [];
  const rows = rowsIn(host);
  const words = (host.shown.controls as string | null)?.match(/[\w*-]+/g) ?? [];
  const wantsList = words.length > 0 || !rows.length;
  if (!target && (host.for || wantsList || rows.some((row) => !row.for))) {
    problems.push(
      host.for
        ? `for="${host.for}" is not the id of a scene, a mesh or an effect.`
        : 'has nothing to control: give it for="an-id", or put it inside an effect.',
    );
  }
  const [main, common] = (target && wantsList ? listed(target, words, problems) : [[], []]).map((refs) =>
    refs.map((ref) => new Binding(host, [ref])),
  );
  main.push(...rows.flatMap((row) => (row.hidden ? [] : bindRow(host, row, target, problems))));
  return { main, common, problems };
}
