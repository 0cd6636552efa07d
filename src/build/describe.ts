// Reads what each element offers: words and types from its source, defaults and ranges from its built class.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
// @ts-expect-error -- the package declares only the types for its plugins
import { create, ts } from '@custom-elements-manifest/analyzer';
import type { ClassField, CustomElement, Package } from 'custom-elements-manifest/schema';
import type { DeclaredType } from '../dom/attribute-element.ts';

type BuiltClass = { name: string; attributeTypes: Map<string, DeclaredType> };
export type Element = ReturnType<typeof complete>;
export type Attribute = Element['attributes'][number];

/** The default as an author would write it, or nothing where leaving the attribute out has no spelling. */
function spell(fallback: unknown) {
  const text = Array.isArray(fallback) ? fallback.join(' ') : String((fallback ?? '') as string);
  return text === '' || text === 'NaN' ? undefined : text;
}

/** Keeps the public members, and adds the attributes, which the analyzer cannot see through our decorator. */
function complete({ members: all = [], events = [], ...element }: CustomElement, built: BuiltClass) {
  const inherited = (Object.getPrototypeOf(built) as BuiltClass).attributeTypes;
  const members = (all as ClassField[])
    .filter((member) => !member.static && (member.privacy ?? 'public') === 'public')
    .map((member) => {
      const type = built.attributeTypes.get(member.name);
      // The analyzer calls a member inherited even where the class declares it anew.
      const inheritedFrom = type && type !== inherited.get(member.name) ? undefined : member.inheritedFrom;
      return { ...member, attribute: type?.attribute, inheritedFrom };
    });
  const attributes = [...built.attributeTypes].map(([fieldName, declared]) => {
    const { attribute: name, kind, fallback, step, choices } = declared;
    const { description = '', type, inheritedFrom } = members.find(({ name }) => name === fieldName) ?? {};
    const [min, max] = [declared.min, declared.max].map((limit) => (Number.isFinite(limit) ? limit : undefined));
    return {
      name,
      fieldName,
      description,
      type,
      default: spell(fallback),
      kind,
      min,
      max,
      step,
      choices,
      inheritedFrom,
    };
  });
  // The analyzer takes the first argument of any event's constructor for the event's name.
  return { cssParts: [], ...element, members, attributes, events: events.filter(({ description }) => description) };
}

/** `files` has the elements' own and those of the classes that they extend. `built` has the elements' classes by name. */
export function describeElements(root: string, files: string[], built: Record<string, BuiltClass>): Element[] {
  const modules = files.map((file) =>
    ts.createSourceFile(relative(root, file), readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true),
  );
  const declarations = (create({ modules }) as Package).modules.flatMap(({ declarations = [] }) => declarations);
  return (declarations as CustomElement[])
    .filter(({ tagName }) => tagName)
    .map((each) => complete(each, built[each.name]));
}
