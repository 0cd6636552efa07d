import type { Attribute, Element } from './describe.ts';

/** A Custom Elements Manifest. Each attribute also has `kind` and, where it applies, `min`, `max`, `step` and `choices`. */
export const manifest = (elements: Element[]) => ({
  schemaVersion: '2.1.0',
  modules: elements.map((element) => {
    const path = `dist/lib/element.${element.tagName}.js`;
    const declaration = { name: element.name, module: path };
    return {
      kind: 'javascript-module',
      path,
      declarations: [element],
      exports: [
        { kind: 'js', name: element.name, declaration },
        { kind: 'custom-element-definition', name: element.tagName, declaration },
      ],
    };
  }),
});

/** An attribute's description, with its default and range. */
export function explain({ description, default: fallback, kind, min, max }: Attribute) {
  const range = min !== undefined && max !== undefined && `From ${min} to ${max}.`;
  return [description, range, fallback && kind !== 'boolean' && `Default: \`${fallback}\`.`].filter(Boolean).join(' ');
}

/** Completions for VS Code's `html.customData` setting. */
export const htmlData = (elements: Element[]) => ({
  version: 1.1,
  tags: elements.map(({ tagName, description, attributes }) => ({
    name: tagName,
    description: { kind: 'markdown', value: description },
    attributes: attributes.map((attribute) => ({
      name: attribute.name,
      description: { kind: 'markdown', value: explain(attribute) },
      // `v` is VS Code's name for an attribute that takes no value.
      valueSet: attribute.kind === 'boolean' ? 'v' : undefined,
      values: attribute.choices?.map((name) => ({ name })),
    })),
  })),
});
