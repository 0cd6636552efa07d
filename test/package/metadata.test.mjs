import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dist, root } from './support.mjs';

const read = (path) => readFileSync(join(dist, path), 'utf8');
const elements = JSON.parse(read('custom-elements.json')).modules.map((module) => module.declarations[0]);
const named = (list, wanted) => list.find(({ name }) => name === wanted);

test('the manifest describes every element, attribute and member', () => {
  const files = readdirSync(join(root, 'elements')).filter((file) => file.includes('-'));
  assert.deepEqual(elements.map(({ tagName }) => `${tagName}.ts`).sort(), files.sort());
  const undescribed = elements.flatMap((element) =>
    [element, ...element.attributes, ...element.members, ...element.events]
      .filter(({ description }) => !description)
      .map(({ name, inheritedFrom }) => `${inheritedFrom?.name ?? element.name} ${name}`),
  );
  assert.deepEqual([...new Set(undescribed)], []);
});

test("it carries an attribute's kind, default, range and choices", () => {
  const rimPower = named(named(elements, 'RimHover').attributes, 'rim-power');
  assert.deepEqual([rimPower.fieldName, rimPower.kind, rimPower.default], ['rimPower', 'number', '3']);
  assert(rimPower.min < 3 && rimPower.max > 3);
  const { attributes } = named(elements, 'XrayView');
  assert.deepEqual(named(attributes, 'xray-style').choices, ['solid', 'rim', 'outline', 'hatch']);
  assert.equal(named(attributes, 'position').default, '0 0 0');
});

test('VS Code is offered the values of a choice', () => {
  const { tags } = JSON.parse(read('vscode.html-custom-data.json'));
  assert(named(named(named(tags, 'effect-mesh').attributes, 'shape').values, 'torus'));
});

test('the licences of bundled code ship with it', () => {
  const titles = read('THIRD-PARTY-NOTICES.txt').match(/^.+(?=\n=+$)/gm);
  for (const name of ['regl', '@lit/reactive-element', 'meshoptimizer', 'Draco', 'Basis Universal', 'Zstandard']) {
    assert(
      titles.some((title) => title.startsWith(name)),
      `${name} is not among ${titles}`,
    );
  }
});

test('the notices say that the decoders were changed', () => {
  for (const name of ['Draco', 'Basis Universal'])
    assert.match(
      read('THIRD-PARTY-NOTICES.txt'),
      new RegExp(`^${name} .*\\n=+\\s+Copyright.*\\s+effect-scene changed`, 'm'),
    );
});

test('the lock file names no registry', () => {
  assert.doesNotMatch(readFileSync(join(root, 'package-lock.json'), 'utf8'), /"resolved": "http/);
});
