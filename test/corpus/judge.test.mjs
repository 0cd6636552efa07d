import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judge } from './judge.mjs';

test('the model comparison never excuses our fault by one of three.js', () => {
  const verdict = (result, name = 'a.glb') => judge(name, result).verdict;
  assert.equal(verdict({ error: 'It is damaged.' }), 'FAIL');
  assert.equal(verdict({ isBlank: true }), 'FAIL');
  assert.equal(verdict({}), 'alone');
  assert.equal(judge('a.glb', { overlap: 1, colors: 0, levels: 12 }, true).verdict, 'ok');
  assert.equal(judge('a.glb', { overlap: 1, colors: 1, levels: 13 }, true).verdict, 'FAIL');
  assert.equal(verdict({ overlap: 0.8, colors: 1 }), 'FAIL');
  assert.equal(verdict({ overlap: 0.8, colors: 1 }, 'concave_polygon.obj'), 'differs');
  assert.equal(verdict({ overlap: 0.8, colors: 0 }, 'concave_polygon.obj'), 'FAIL');
});
