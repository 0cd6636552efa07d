// Writes each element's tables into its page, between `<!-- generated: KIND -->` and `<!-- /generated -->`.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { dist, docs } from './package-files.js';

const KINDS = { boolean: 'flag', color: 'colour', url: 'URL' };
const code = (text) => `\`${text}\``;
const row = (...cells) => `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').replaceAll('|', '\\|')).join(' | ')} |`;
const table = (heads, rows) => [row(...heads), row(...heads.map(() => '---')), ...rows].join('\n');

const attributeRow = ({ name, kind, choices, default: fallback, description }) =>
  row(
    code(name),
    choices?.map(code).join(', ') ?? KINDS[kind] ?? kind,
    fallback && kind !== 'boolean' ? code(fallback) : '',
    description,
  );

const namedRow = ({ name, description }) => row(code(name), description);

const sections = {
  attributes({ tagName, attributes }) {
    // What every node has is listed once, for <effect-mesh>.
    const own = attributes.filter((one) => tagName === 'effect-mesh' || one.inheritedFrom?.name !== 'NodeElement');
    own.sort((a, b) => !!a.inheritedFrom - !!b.inheritedFrom);
    const shared =
      own.length < attributes.length ? 'It also has [the attributes of every node](./effect-mesh.md#attributes).' : '';
    return `${table(['Attribute', 'Value', 'Default', 'Meaning'], own.map(attributeRow))}\n\n${shared}`;
  },
  events: ({ events }) => table(['Event', 'When'], events.map(namedRow)),
  parts: ({ cssParts }) => table(['Part', 'What it is'], cssParts.map(namedRow)),
};

/** Each element's page, as `{path, text}`, with current tables. A page with no attribute table gets one at its end. */
export function elementPages() {
  const { modules } = JSON.parse(readFileSync(join(dist, 'custom-elements.json'), 'utf8'));
  return Promise.all(
    modules.map(async ({ declarations: [element] }) => {
      const path = join(docs, `elements/${element.tagName}.md`);
      let text = readFileSync(path, 'utf8');
      if (!text.includes('<!-- generated: attributes -->')) {
        text += '\n## Attributes\n\n<!-- generated: attributes -->\n<!-- /generated -->\n';
      }
      text = text.replace(
        /(<!-- generated: (\w+) -->).*?(<!-- \/generated -->)/gs,
        (_, start, kind, end) => `${start}\n\n${sections[kind](element)}\n\n${end}`,
      );
      return { path, text: await format(text, { ...(await resolveConfig(path)), filepath: path }) };
    }),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { path, text } of await elementPages()) writeFileSync(path, text);
}
