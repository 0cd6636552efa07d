import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../package/support.mjs';
import { faultsIn } from './platform.mjs';

const refused = {
  "URL.parse('a');": 'parse is not in safari 16.4, firefox 115, chrome 111',
  'document.body?.checkVisibility();': 'checkVisibility is not in safari 16.4',
  "document.body.ariaLabel = 'a';": 'ariaLabel is not in firefox 115',
  "Object.assign(document.body, { role: 'img' });": 'role is not in firefox 115',
  "const props: Partial<HTMLDivElement> = { ariaLive: 'polite' };": 'ariaLive is not in firefox 115',
  'const { canParse } = URL;': 'canParse is not in safari 16.4, chrome 111',
  "Promise['withResolvers']();": 'withResolvers is not in safari 16.4, firefox 115, chrome 111',
  'requestIdleCallback(() => {});': 'requestIdleCallback is not in safari 16.4',
  "document.addEventListener('scrollend', () => {});": 'onscrollend is not in safari 16.4, chrome 111',
  'declare const gl: WebGL2RenderingContext; gl.flush();': 'flush belongs in src/gl',
};
const allowed = [
  "new URL('a'), [1].toSorted(), structuredClone(1), document.body.append('a');",
  'const own = { ariaLabel: 1, parse() {} }; own.parse();',
  '// newer-browsers: only a hint',
  "document.body.ariaLabel = 'a';",
];

test('lint refuses what the oldest browsers lack, however it is written, and nothing else', () => {
  const folder = scratch({ 'sample.ts': [...Object.keys(refused), ...allowed].join('\n') });
  assert.deepEqual(
    faultsIn([join(folder, 'sample.ts')]).map((fault) => fault.replace(/^.*sample\.ts:/, '')),
    Object.values(refused).map((fault, at) => `${at + 1}: ${fault}`),
  );
});
