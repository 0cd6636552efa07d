// The library is read only where a shader uses it, so a slip in it would otherwise wait for a user to find it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.mjs';
import { compile, faultsIn, fragment } from './support.mjs';

const { FILES, Unit } = await load(['unit.ts']);
const { minifyGlsl, shortenNames } = await load(['../build/minify-glsl.ts', '../build/shorten-names.ts']);
const readRaw = (text) => minifyGlsl(shortenNames(text));

const URP = 'Packages/com.unity.render-pipelines.universal';
const INCLUDES = {
  'UnityStandardCore.cginc': ['standard', 'lighting', 'brdf', 'cg', 'support', 'variables', 'platform'],
  'UnitySprites.cginc': ['sprites'],
  'UnityUI.cginc': ['ui'],
  [`${URP}/Shaders/LitInput.hlsl`]: ['urpPasses', 'urpLighting', 'urpBrdf', 'urp', 'srp', 'transforms'],
  'Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl': ['blit'],
  'Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl': ['postprocessing'],
};
const RESOURCES = 'Texture2D aTexture2D; TextureCube aTextureCube; SamplerState aSamplerState;';

/** A statement that uses a declaration. */
function useOf({ kind, at, parameters }) {
  if (kind === 'struct') return `{ ${at.text} value; }`;
  if (kind === 'variable') return `${at.text};`;
  const locals = [];
  const args = parameters.map(({ type: { name }, sizes }, index) => {
    if (/Texture|Sampler/.test(name)) return `a${name}`;
    locals.push(`${name === 'genType' ? 'float3' : name} a${index}${sizes.map(({ at }) => `[${at.text}]`)};`);
    return `a${index}`;
  });
  return `{ ${locals.join(' ')} ${at.text}(${args}); }`;
}

/** A program that uses all that some files declare, under the macros given. */
function usingAll(path, files, macros) {
  const head = `${macros.map((name) => `#define ${name} 1\n`).join('')}#include "${path}"\n${RESOURCES}`;
  const unit = new Unit({ blocks: [{ file: 'test', line: 1, text: head }], language: 'hlsl' });
  const names = new Set(files.flatMap((file) => FILES[file].match(/\w+/g)));
  const uses = [...names].flatMap((name) => unit.fromLibrary(name, { file: name, line: 1 })).map(useOf);
  return fragment(`${uses.join('\n')} return 1;`, head);
}

/** None, all, and some of the keywords that the files ask about. */
function macroSets(files) {
  const conditions = files.flatMap((file) => FILES[file].match(/^#(if|elif).*/gm) ?? []);
  const keywords = [...new Set(conditions.join().match(/\b[A-Z_]{4,}\w*/g))];
  return [[], ...[1, 2, 3].map((step) => keywords.filter((_, index) => index % step === step - 1))];
}

test('every file is among those tested', () => {
  assert.deepEqual(Object.values(INCLUDES).flat().sort(), Object.keys(FILES).sort());
});

for (const [path, files] of Object.entries(INCLUDES)) {
  test(`all of ${files.join(', ')} compiles, with each of its keywords`, () => {
    const programs = {};
    for (const macros of macroSets(files)) {
      const text = usingAll(path, files, macros);
      try {
        programs[macros] = compile(text, { language: 'hlsl', colorSpace: 'linear' });
      } catch (error) {
        assert.fail(`${error.message}: ${text.split('\n')[error.line - 1]}`);
      }
    }
    assert.deepEqual(faultsIn(programs), []);
  });
}

test('the library means the same once the build has minified it', async () => {
  const built = await load(['compile-program.ts'], { readRaw });
  // Each name's number is enough to tell it apart.
  const glslOf = ({ fragment }) => fragment.glsl.replace(/sl_[a-z\d]+_/gi, '');
  for (const [path, files] of Object.entries(INCLUDES)) {
    for (const macros of macroSets(files)) {
      const text = usingAll(path, files, macros);
      const request = { blocks: [{ file: 'test.shader', line: 1, text }], language: 'hlsl' };
      assert.equal(glslOf(built.compileProgram(request)), glslOf(compile(text, request)), path);
    }
  }
});

test("an author's names and macros neither clash with the library nor change it", () => {
  const before = '#define position 1 +\nstruct UnityLight { int mine; }; float Luminance(float3 c) { return 77.5; }';
  const body =
    'UnityLight light; light.mine = 1; return UnityWorldToClipPos(Luminance(1)) + LightingLambert((SurfaceOutput)0, (UnityGI)0);';
  const program = compile(
    fragment(body, `#include "Lighting.cginc"\n${before}`).replaceAll(/\bposition( :|;)/g, 'p$1'),
  );
  assert.match(program.fragment.glsl, /77\.5/);
  assert.deepEqual(faultsIn({ program }), []);
});

test("URP's library makes the colour space linear, unless one is asked for", () => {
  const body = '\n#ifdef UNITY_COLORSPACE_GAMMA\nreturn _Gamma;\n#endif\nreturn 0;';
  const spaceOf = (include, colorSpace) => {
    const program = compile(fragment(body, `#include "${include}"\nfloat _Gamma;`), { colorSpace });
    return [program.colorSpace, program.fragment.uniforms.length];
  };
  assert.deepEqual(spaceOf('UnityCG.cginc'), ['gamma', 1]);
  assert.deepEqual(spaceOf('UnityCG.cginc', 'linear'), ['linear', 0]);
  assert.deepEqual(spaceOf(`${URP}/ShaderLibrary/Core.hlsl`), ['linear', 0]);
});

test("no macro has a parameter with a member's name, which would be replaced too", () => {
  for (const [line, parameters] of Object.values(FILES)
    .join('\n')
    .matchAll(/^#define \w+\((.*?)\).*/gm)) {
    for (const name of parameters.match(/\w+/g) ?? []) assert.doesNotMatch(line, new RegExp(`\\.${name}\\b`));
  }
});
