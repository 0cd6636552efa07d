import { expect } from '@open-wc/testing';
import { looseEnds } from '../../src/features/authoring/loose-ends.ts';
import { review } from '../../src/features/authoring/review.ts';
import { repairGlsl } from '../../src/features/authoring/script-text.ts';
import { uniformType } from '../../src/features/authoring/uniform-types.ts';
import { codeOf } from '../../src/effect/glsl.ts';
import { seeded } from '../load/support.js';

const ROUNDS = 300;
const SIZES = { float: 1, int: 1, vec2: 2, vec3: 3, vec4: 4 };
const random = seeded(5);
const oneOf = (options) => options[Math.floor(random() * options.length)];
const some = (most, make) => Array.from({ length: 1 + random() * most }, (_, at) => make(at));
const gap = () => oneOf([' ', '\t', '\n', '\r\n', ' /* uniform float no; { */ ', ' // uniform vec2 not; (\n']);
const lines = (text) => text.split(/\r?\n/).length;

/** A shader, and the uniforms that it has. */
function generate() {
  const uniforms = [];
  const statements = some(6, (at) => {
    const type = oneOf(Object.keys(SIZES));
    const declared = some(2, (place) => {
      const numbers = random() < 0.5 ? Array.from({ length: SIZES[type] }, () => Math.round(random() * 20) - 9) : null;
      const name = `${oneOf(['a', 'inkColor', 'x_', 'uniformly'])}${at}n${place}`;
      uniforms.push({ name, type, numbers: numbers ?? Array(SIZES[type]).fill(0) });
      return numbers
        ? `${name}${gap()}=${gap()}${numbers.length > 1 ? `${type}(${numbers.join(`,${gap()}`)})` : numbers}`
        : name;
    });
    const other = oneOf([
      '',
      `\n#define M${at}(a, b) (a + b)\n`,
      `struct S${at} { float f, g; };`,
      `const vec2 c${at} = vec2(1, 2);`,
      `float f${at}(float p) { for (int i = 2; i > 0 && p < 1.0; i--) { p -= p - 1.0; } return p; }`,
    ]);
    return `${other}uniform${gap()}${oneOf(['', 'highp '])}${type}${gap()}${declared.join(',')};`;
  });
  return { uniforms, glsl: `${statements.join(gap())}\nvoid glow(inout Surface s) {}` };
}

describe('the GLSL reader', () => {
  it('finds every uniform with its default, packs them apart and keeps every line', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const { glsl, uniforms } = generate();
      const effect = { shader: glsl };
      const code = codeOf(effect);
      const found = code.uniforms.map((one) => ({
        name: one.name,
        type: one.type,
        numbers: [uniformType(one, effect).fallback].flat(),
      }));
      expect(found, glsl).to.deep.equal(uniforms);
      code.uniforms.reduce((end, { offset, size }) => {
        expect(offset >= end && (offset % 4) + size <= 4 && offset + size <= code.texels * 4, glsl).to.equal(true);
        return offset + size;
      }, 0);
      expect(lines(code.source)).to.equal(lines(glsl));
      expect(code.source).not.to.match(/\b([Mcf]\d|S\d|glow)\b/);
      expect(review(effect, []), glsl).to.equal(undefined);
    }
  });

  it('undoes what a CMS does, and leaves clean GLSL as it is', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const clean = generate().glsl.replace(/\r/g, '').replace(/\t/g, ' ');
      const mangled = clean
        .replace(/[&<>]/g, (sign) =>
          oneOf([sign, `&#${sign.charCodeAt()};`, { '&': '&amp;', '<': '&lt;', '>': '&gt;' }[sign]]),
        )
        .replace(/--| - /g, (dash) => (dash === '--' ? oneOf(['–', '&#8212;']) : ' – '))
        .replace(/ /g, () => oneOf([' ', '\u00a0', '&nbsp;']))
        .replace(/\n/g, () => oneOf(['\n', '\r\n', '<br />\n', '</p>\n<p>']));
      expect(repairGlsl(clean)).to.equal(clean);
      expect(repairGlsl(mangled)).to.equal(clean);
    }
  });

  it('answers any junk with a message or nothing', () => {
    const words = [
      ...'(){}[];,=#.\n/*'.split(''),
      'uniform ',
      'float ',
      'struct ',
      'void ',
      'a',
      'constructor ',
      'define ',
      '1',
    ];
    for (let round = 0; round < ROUNDS * 10; round++) {
      const junk = some(14, () => oneOf(words)).join('');
      // What it lets through, such as `a;`, is for the compiler to refuse.
      expect(review({ shader: repairGlsl(junk) }, []) ?? '', junk).to.be.a('string');
    }
  });

  it('refuses a global that fragments would expect from the vertex hook', () => {
    const reviewed = (vertex, color) =>
      review(
        { shader: `float h;\nvoid vertex(inout Surface s) {${vertex}}\nvoid color(inout Surface s) {${color}}` },
        [],
      );
    expect(reviewed('if (true) { h = s.local.y; }', 's.color.r = h;')).to.contain(
      'line 3: "h" is set in the vertex hook',
    );
    expect(reviewed('h = 1.0;', 'h = 2.0; s.color.r = h;')).to.equal(undefined);
    expect(reviewed('float h = 1.0;', 's.color.r = h;')).to.equal(undefined);
  });

  it('gives a range to the declaration before it, and to no other on that line', () => {
    const effect = { shader: 'uniform float a; /* 1..2 */ uniform float b; uniform float c, d; // 3..4' };
    expect(codeOf(effect).uniforms.map((each) => uniformType(each, effect).max)).to.eql([2, undefined, 4, 4]);
  });

  it('reads a range in its usual spellings, but not out of prose or a vector', () => {
    const rangeOf = (comment) => {
      const effect = { shader: `uniform float a; // ${comment}` };
      const { min, max } = uniformType(codeOf(effect).uniforms[0], effect);
      return min === undefined ? null : [min, max];
    };
    for (const comment of ['-1..2.5', '-1-2.5', '-1 to 2.5 units', '[-1, 2.5]', 'Range(-1, 2.5)', 'range: -1 - 2.5']) {
      expect(rangeOf(comment), comment).to.eql([-1, 2.5]);
    }
    for (const comment of ['see steps 2-3', '(1, 0.5, 0)', '1,25,3']) expect(rangeOf(comment), comment).to.equal(null);
  });

  it('finds functions and sections that never run', () => {
    const functions = ['hull', 'Alpha', 'helper'].map((name) => `void ${name}(inout Surface s) {}`).join('');
    const shader = `${functions} void vertex(inout Surface s) {\n#if defined(PASS_hull) || defined(PASS_hul)\nhelper(s);\n#endif\n}`;
    const [first, second, ...rest] = looseEnds({ shader }, ['hull']);
    expect(first).to.contain('"Alpha" never runs');
    expect(second).to.match(/^PASS_hul is never defined.*Did you mean PASS_hull/);
    expect(rest).to.eql([]);
  });

  it('finds fields that a hook sets in vain', () => {
    const warnings = (hook, body, rest = '') =>
      looseEnds({ shader: `${rest}\nvoid ${hook}(inout Surface p) {${body}}` }, []);
    expect(warnings('vertex', 'p.local.y += 1.0;')[0]).to.match(
      /s.local in the vertex hook, at line 2.*Set s.position/,
    );
    expect(warnings('vertex', 'p.color = vec3(1);', 'void glow(inout Surface s) { s.color *= 2.0; }')).to.have.length(
      1,
    );
    expect(warnings('color', 'p.uv = p.uv * 4.0;')[0]).to.contain('Set it in the uv hook');
    expect(warnings('color', 'p.uv *= 4.0; p.color.rg = p.uv;')).to.eql([]);
    expect(warnings('color', 'p.uv *= 4.0; p.color.r = f(p);', 'float f(Surface s) { return s.uv.x; }')).to.eql([]);
    expect(warnings('glow', 'if (p.emissive == vec3(0)) p.color = p.base;')).to.eql([]);
  });

  it('explains what belongs to a whole program, at its line', () => {
    const reviewed = (shader) => review({ shader: `\n${shader}\nvoid glow(inout Surface s) {}` }, []);
    for (const line of ['in vec2 vUv;', 'out vec4 o;', 'varying vec3 a, b;']) {
      expect(reviewed(line)).to.contain('line 2: a shader has no inputs or outputs');
    }
    expect(reviewed('#include "noise.glsl"')).to.contain('line 2: there is no #include');
    expect(reviewed('void main() {}')).to.contain('line 2: there is no main()');
    expect(reviewed('uniform float glow;')).to.contain('line 2: the uniform "glow" is called the same as a function');
    expect(reviewed('void f(\nin vec2 a,\nout float b\n);')).to.equal(undefined);
    expect(reviewed('#ifdef OTHER_TOOL\nvarying vec2 vUv;\n#endif')).to.equal(undefined);
  });

  it('asks for a last semicolon, except after a directive', () => {
    const reviewed = (shader) => review({ shader }, []);
    expect(reviewed('float a;\n  #define B \\\n 2.0')).to.equal(undefined);
    expect(reviewed('float a;\nfloat b #')).to.contain('line 2: ";" is missing');
  });
});
