import type { Attribute, Element } from './describe.ts';
import { explain } from './editor-data.ts';

function valueType({ kind, choices, name, fieldName }: Attribute, owner: string) {
  if (kind === 'boolean') return "boolean | ''";
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  // Frameworks assign to a property of the same name where there is one, so only there can a value be a list.
  const asProperty = name === fieldName ? ` | classes.${owner}['${fieldName}']` : '';
  return (kind === 'number' || kind === 'vector' ? 'number | string' : 'string') + asProperty;
}

const attributesOf = ({ name, attributes }: Element) =>
  attributes
    .map((attribute) => `    /** ${explain(attribute)} */\n    '${attribute.name}'?: ${valueType(attribute, name)};\n`)
    .join('');

const eachTag = (elements: Element[], type: (element: Element) => string) =>
  elements.map((element) => `/** ${element.description} */\n  '${element.tagName}': ${type(element)};`).join('\n  ');

const camelCase = (name: string) => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** Declaration files that teach the DOM, React, Vue and Svelte the tags, by name. */
export function frameworkTypes(elements: Element[]): Record<string, string> {
  // Events bubble, so a handler for any of them may stand on any element.
  const events = [...new Set(elements.flatMap(({ events }) => events.map(({ name }) => name)))];
  const handlers = (prop: (event: string) => string) =>
    `interface Handlers {\n${events.map((name) => `  '${prop(name)}'?: (event: EventOf<'${name}'>) => void;\n`).join('')}}`;
  const imports = "import type { Attributes, Elements, EventOf } from './dom.js';";
  return {
    dom: `import './elements/index.js';
import type * as classes from './entries/classes.js';

export interface Elements {
  ${eachTag(elements, ({ name }) => `classes.${name}`)}
}

export interface Attributes {
  ${eachTag(elements, (element) => `{\n${attributesOf(element)}  }`)}
}

export type EventOf<Name> = Name extends keyof HTMLElementEventMap ? HTMLElementEventMap[Name] : Event;

declare global {
  interface HTMLElementTagNameMap extends Elements {}
}
`,
    react: `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${imports}

${handlers((event) => `on${event}`)}

type Props<Tag extends keyof Elements> = Attributes[Tag] & Handlers &
  Omit<DetailedHTMLProps<HTMLAttributes<Elements[Tag]>, Elements[Tag]>, keyof Attributes[Tag]>;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends Tags {}
  }
}

type Tags = { [Tag in keyof Elements]: Props<Tag> };
`,
    vue: `import type { HTMLAttributes, PublicProps } from 'vue';
${imports}

${handlers((event) => camelCase(`on-${event}`))}

// Vue's checker looks a prop up by its camel-case name.
type Camel<Name> = Name extends \`\${infer Head}-\${infer Tail}\` ? \`\${Head}\${Capitalize<Camel<Tail>>}\` : Name;
type Props<Own> = { [Name in keyof Own as Camel<Name>]: Own[Name] } & Omit<HTMLAttributes, keyof Own>;
type Tags = { [Tag in keyof Elements]: new () => Elements[Tag] & { $props: Props<Attributes[Tag]> & Handlers & PublicProps } };

declare module 'vue' {
  interface GlobalComponents extends Tags {}
}
`,
    svelte: `import type { HTMLAttributes } from 'svelte/elements';
${imports}

${handlers((event) => `on${event}`)}

type Tags = {
  [Tag in keyof Elements]: Attributes[Tag] & Handlers & Omit<HTMLAttributes<Elements[Tag]>, keyof Attributes[Tag]>;
};

declare module 'svelte/elements' {
  interface SvelteHTMLElements extends Tags {}
}
`,
  };
}
