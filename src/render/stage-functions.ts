import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { Recipe } from './program-source.ts';

// Writes the GLSL that runs each stage's hooks, innermost first, each with its own element's parameters.
// After its first texel, a record has one for each effect: its parameters' address, its hover weight and its kind.

/** Loads an effect's uniforms and calls one of its functions. `read` says how a texel reaches this stage. */
function call(effect: Effect, name: string, link: string, read: (lookup: string) => string): string {
  const { prefix, uniforms, names } = codeOf(effect);
  if (!names.has(name)) return '';
  const loads = uniforms.map(({ name, type, size, offset }) => {
    const texel = read(`stored(int(${link}.x)+${offset >> 2})`);
    return `${prefix}${name}=${type}(${texel}.${'xyzw'.slice(offset % 4, (offset % 4) + size)});`;
  });
  const hover = `hover=${effect.hover || effect.partValue ? `${read(link)}.y` : '0.'};`;
  // Holes that an effect makes are no surface, unless its own passes decide that.
  const holes = name === 'alpha' && !effect.surface ? 'if(s.alpha<=0.)discard;' : '';
  return `${hover}${effect.hover === 'only' ? 'if(hover>0.)' : ''}{${loads.join('')}${prefix}${name}(s);${holes}}`;
}

/** `spareVaryings` texels reach fragments as varyings, the cheapest way; any further ones are looked up there. */
export function stageFunctions({ effects, looped, pass }: Recipe, spareVaryings: number) {
  const varyings: string[] = [];
  const viaVarying = (lookup: string) => {
    if (!varyings.includes(lookup) && varyings.length < spareVaryings) varyings.push(lookup);
    return varyings.includes(lookup) ? `v_${varyings.indexOf(lookup)}` : lookup;
  };
  const first = pass ? 2 : 1;

  const unrolled = (hook: string) =>
    effects
      .map((effect, at) => call(effect, hook, `stored(record+${first + at})`, hook === 'vertex' ? String : viaVarying))
      .join('');
  const loop = (hook: string) => {
    const cases = effects
      .map((effect, kind) => call(effect, hook, 'link', String).replace(/.+/, `if(link.z==${kind}.){$&}`))
      .join('');
    return cases && `for(int slot=${first};slot<int(u_draw[2].w);slot++){vec4 link=stored(record+slot);${cases}}`;
  };
  const stage = (title: string, body = (looped ? loop : unrolled)(title.toLowerCase())) =>
    `void run${title}(inout Surface s,int record){${body}}`;

  const fragment =
    (pass ? stage('Pass', call(pass.effect, pass.name, 'stored(record+1)', viaVarying)) : stage('Color')) +
    stage('Uv') +
    stage('Glow') +
    stage('Alpha');
  const declare = (direction: string) => varyings.map((_, index) => `flat ${direction} vec4 v_${index};`).join('');
  const assignments = varyings.map((lookup, index) => `v_${index}=${lookup};`).join('');
  return {
    vertex: `${declare('out')}void passParameters(int record){${assignments}}${stage('Vertex')}\n`,
    fragment: `${declare('in')}${fragment}\n`,
  };
}
