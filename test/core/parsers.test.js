import { expect } from '@open-wc/testing';
import { choice, flag, number, text as textType, vector } from '../../src/dom/attribute-types.ts';
import { orbit } from '../../src/dom/camera-types.ts';
import { color, parseColor } from '../../src/dom/css-color.ts';
import { matchesPattern } from '../../src/model/names.ts';
import { splitSelectors } from '../../src/model/selection.ts';
import { seeded } from '../load/support.js';

const parse = (type, text) => type.parse(text, () => {});
const ROUNDS = 500;

describe('attribute parsers', () => {
  const random = seeded(1);
  const oneOf = (options) => options[Math.floor(random() * options.length)];
  const junk = (alphabet) => Array.from({ length: random() * 10 }, () => oneOf(alphabet)).join('');
  const someNumber = () => +((random() - 0.5) * 10 ** (random() * 8 - 3)).toPrecision(5);

  it('read any vector however it is typed', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const numbers = [someNumber(), someNumber(), someNumber()];
      const words = numbers.map(
        (value) => String(value).replace(/^-/, oneOf(['-', '−', '–'])) + oneOf(['', 'deg', '°', ' deg']),
      );
      const [open, close] = oneOf(['', '()', '[]', '“”', ' \n']);
      const text = `${open ?? ''}${words.join(oneOf([' ', ',', ', ', '\u00a0', ' \t']))}${close ?? ''}`;
      expect(parse(vector([0, 0, 0]), text), text).to.deep.equal(numbers);
    }
  });

  it('give finite numbers or nothing, whatever they are fed', () => {
    for (let round = 0; round < ROUNDS * 4; round++) {
      const text = junk([...'0199.,-+e% ', 'e99', 'NaN', 'Infinity', 'constructor']);
      const results = [parse(number(0), text), parse(vector([0, 0], { spreads: true }), text)];
      for (const value of results.flat()) expect(value === undefined || Math.abs(value) <= 1e12, text).to.equal(true);
    }
  });

  it('read units and a decimal comma, but do not guess at thousands', () => {
    const read = (text) => parse(number(0), text);
    expect(['50%', '0,5', '-1,25', '0,125', '250ms', '0.5turn', '1e-3', '1,000', ''].map(read)).to.deep.equal([
      0.5,
      0.5,
      -1.25,
      0.125,
      0.25,
      180,
      0.001,
      undefined,
      undefined,
    ]);
  });

  it('read choices, flags and colours as people write them', () => {
    expect([' Box ', 'toString'].map((text) => parse(choice(['box'], null), text))).to.deep.equal(['box', undefined]);
    expect(['', 'active', 'false', false].map((text) => parse(flag(), text))).to.deep.equal([true, true, false, false]);
    expect(['ff8800', 'RED;', 'var(–accent)', 'blu'].map((text) => parse(color(null), text))).to.deep.equal([
      '#ff8800',
      'RED',
      'var(--accent)',
      undefined,
    ]);
  });

  it('convert colours of any space to sRGB', () => {
    const bytes = (css) => parseColor(css).map((value) => Math.round(value * 255));
    expect(bytes('color(srgb-linear 0.2159 0 1 / 0.2)')).to.deep.equal([128, 0, 255, 51]);
    expect(bytes('color(srgb 0.2 none 1)')).to.deep.equal([51, 0, 255, 255]);
    expect(bytes('oklch(0.628 0.2577 29.23)')).to.deep.equal([255, 0, 0, 255]);
    expect(bytes('color-mix(in srgb, red 20%, blue)')).to.deep.equal([51, 0, 204, 255]);
    expect(bytes('hsl(120 100% 50% / 0.4)')).to.deep.equal([0, 255, 0, 102]);
  });

  it('drop curly quotes around a text, and no others', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const inner = `a${junk([...'b /.,’"'])}z`;
      const [open, close] = oneOf(['“”', '””', '„“', '”″', '«»', '‘’']);
      expect(parse(textType(), open + inner + close)).to.equal(inner);
      for (const kept of [inner, `${inner}″`, `“a” ${inner} “z”`]) expect(parse(textType(), kept)).to.equal(kept);
    }
  });

  it('split any list of names back into those names', () => {
    for (let round = 0; round < ROUNDS; round++) {
      const names = Array.from({ length: 1 + random() * 4 }, () => `a${junk([...'b, (.<é'])}z`);
      expect(splitSelectors(names.map((name) => name.replaceAll(',', '\\,')).join(oneOf([',', ' , '])))).to.deep.equal(
        names,
      );
    }
  });

  it('match wildcards as a regular expression would, and nothing else specially', () => {
    for (let round = 0; round < ROUNDS * 4; round++) {
      const [pattern, name] = [junk([...'ab.**']), junk([...'ab.'])];
      const oracle = new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
      expect(matchesPattern(pattern, name), `${pattern} on ${name}`).to.equal(oracle.test(name));
    }
  });
});

describe('a vector with commas', () => {
  const read = (type) => (text) => parse(type, text);

  it('takes them as decimal points where only spaces or semicolons part its numbers', () => {
    expect(['30,5 20', '30,5;20;1,25', '30,20', '30, 20, 2', '30,20,2', '30,20 1.5'].map(read(orbit))).to.eql([
      [30.5, 20, 1],
      [30.5, 20, 1.25],
      [30, 20, 1],
      [30, 20, 2],
      [30, 20, 2],
      [30, 20, 1.5],
    ]);
    const point = read(vector(null));
    expect(['0,125 -1,5 2', '1,000 0 0', '1,5 2'].map(point)).to.eql([[0.125, -1.5, 2], undefined, undefined]);
  });
});
