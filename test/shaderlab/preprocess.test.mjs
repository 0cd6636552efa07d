import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.mjs';
import { compile, fragment } from './support.mjs';

const { tokenize, preprocessor } = await load(['preprocess/tokens.ts', 'preprocess/preprocess.ts']);

const tokensOf = (text, file = 'main') => tokenize({ text, file, line: 1 });
const words = (tokens) => tokens.map(({ text }) => text).join(' ');

function preprocess(text, files = {}) {
  const macros = new Map();
  const find = (name) => macros.get(name);
  const include = (path) => tokensOf(files[path], path);
  return preprocessor({ macros, find, findInCondition: find, include, pragma() {} })(tokensOf(text), []);
}

test('tokens are cut as HLSL cuts them', () => {
  assert.equal(
    words(tokensOf('a+++b<<=1.e-3f*.5h-0x1Eu 1.xx 2.0.r')),
    'a ++ + b <<= 1.e-3f * .5h - 0x1Eu 1 . xx 2.0 . r',
  );
});

test('tokens know their lines, whatever ends a line, and whatever a web page left between them', () => {
  const tokens = tokensOf('\ufeffa\r\nb\rc /* \n 注释 */ d // \ufffd\\\n\u00a0e\u3000\\\n\u200bf');
  assert.equal(tokens.map(({ text, line }) => text + line).join(' '), 'a1 b2 c3 d4 e5 f6');
});

const EXPANSIONS = {
  'a space before the bracket makes it part of the body': [
    '#define A (x)\n#define B(x) [x]\nA B(1) B',
    '( x ) [ 1 ] B',
  ],
  'arguments hold commas in brackets, and may span lines': [
    '#define F(a, b) b a\nF((1, 2),\ng(3, 4))',
    'g ( 3 , 4 ) ( 1 , 2 )',
  ],
  'a macro is not replaced inside itself': ['#define x (x + y)\n#define y x\n#define F(a) a\nF(x)', '( x + x )'],
  'a macro may be its own argument': ['#define F(a) <a>\nF(F(1))', '< < 1 > >'],
  'a result takes its arguments from what follows': ['#define G F\n#define F(a) [a]\nG(1)', '[ 1 ]'],
  'pasted arguments are not replaced first': [
    '#define N 1\n#define P(a, b) a##b\n#define Q(a, b) P(a, b)\nP(x, N) Q(x, N)',
    'xN x1',
  ],
  'pasting copes with empty arguments': [
    '#define P(a, b, c) w a##b##c\nP(, x, y) P(x, , y) P(, , y) P(, , )',
    'w xy w xy w y w',
  ],
  'the rest of the arguments': ['#define V(a, ...) f(__VA_ARGS__) a\nV(1, 2, 3) V(4)', 'f ( 2 , 3 ) 1 f ( ) 4'],
  'an argument as a string': ['#define S(a) #a\nS(x + y)', '"x + y"'],
  'a backslash continues a directive': ['#define L 1 \\ \r\n 2\nL\n#undef L\nL', '1 2 L'],
  'conditions have precedence, whole division and defined': [
    '#define A 3\n#if A / 2 == 1 && !defined B && (defined(A) ? 1 + 2 * 3 == 7 : 0) && !UNKNOWN\nyes\n#endif',
    'yes',
  ],
  'only the first true branch is taken': ['#if 0\na\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif', 'b'],
  'what is skipped may be anything': ["#ifdef A\n#if (\ndon't ，\n#error\n#else\nx\n#endif\n#else\ny\n#endif", 'y'],
};
for (const [title, [text, expected]] of Object.entries(EXPANSIONS)) {
  test(title, () => assert.equal(words(preprocess(text)), expected));
}

test("an include keeps its own lines, and a macro's result has those of its use", () => {
  const tokens = preprocess('#include "a"\n#include <a>\n\nM', { a: '#pragma once\n#define M m\nfirst' });
  assert.deepEqual(
    tokens.map(({ text, file, line }) => `${text} ${file}:${line}`),
    ['first a:3', 'm main:4'],
  );
});

test('keywords hold from the first line, and only those that a pragma declares', () => {
  const text = fragment(
    '\n#if A\nreturn _A;\n#elif B\nreturn _B;\n#elif defined(ON)\nreturn _On;\n#else\nreturn _None;\n#endif\n',
    'float _A, _B, _On, _None;',
  );
  const chosen = (pragma, keywords) => compile(`${text}\n#pragma ${pragma}`, { keywords }).fragment.uniforms[0].name;
  assert.equal(chosen('multi_compile A B', []), '_A');
  assert.equal(chosen('multi_compile_local_fragment A B', ['B']), '_B');
  assert.equal(chosen('multi_compile __ A', ['B']), '_None');
  assert.equal(chosen('shader_feature ON', []), '_None');
  assert.equal(chosen('shader_feature ON', ['ON']), '_On');
  assert.equal(chosen('multi_compile ON', []), '_On');
  assert.deepEqual(compile(`${text}\n#pragma shader_feature ON\n#pragma multi_compile A B`).keywordSets, [
    ['', 'ON'],
    ['A', 'B'],
  ]);
});
