import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import { FIRST_SCALAR } from '../gl/attributes.ts';
import { idOf } from '../util/cached.ts';
import { swizzle } from './field-table.ts';
import type { ProgramKey } from './program-key.ts';

// Writes the GLSL that runs each stage's hooks, innermost first, each with its own element's parameters.
// A slot of an item's record holds the address of an effect's parameters, its hover weight and which effect it is.

/** How a stage gets at a texel, given the GLSL that fetches it. */
type Read = (fetch: string) => string;
const directly: Read = (fetch) => fetch;

/** Loads an effect's uniforms, and the per-vertex numbers that are `supplied`, and calls one of its functions. */
function call(effect: Effect, name: string, slot: string, read: Read, supplied: string[]): string {
  const { prefix, uniforms, names, reads, spaces, texels, scalars } = codeOf(effect);
  if (!names.has(name)) return '';
  const texel = (index: number) => read(`dataTexel(int(${slot}.x)+${index})`);
  const loads = uniforms.map(({ name, type, size, offset }) =>
    size ? `${prefix}${name}=${type}(${texel(offset >> 2)}.${swizzle(offset, size)});` : '',
  );
  for (const scalar of scalars) {
    const place = supplied.indexOf(scalar.toLowerCase());
    loads.push(`${prefix}${scalar}=${place < 0 ? '0.' : `v_scalars[${place}]`};`);
  }
  spaces.forEach((space, at) => {
    const rows = [3, 2, 1].map((back) => texel(texels - at * 3 - back));
    loads.push(`s.${space}=vec4(s.fromOrigin,1)*mat3x4(${rows.join()});`);
  });
  let body = `${loads.join('')}${prefix}${name}(s);`;
  if (reads.emissive) body = `s.emissive=toSrgb(s.emissive);${body}s.emissive=toLinear(s.emissive);`;
  // An effect that shows only its nearest surface needs the depth even of transparent fragments, to hide those behind.
  if (name === 'alpha' && !(effect.normalPass && effect.normalPass.nearest)) body += 'if(s.alpha<=0.)discard;';
  return `hover=${effect.hover ? `${read(slot)}.y` : '0.'};${effect.hover === 'only' ? 'if(hover>0.)' : ''}{${body}}`;
}

/**
 * `spareVaryings` texels reach fragments as varyings, the cheapest way; any further ones are looked up there.
 * `scalars` are the per-vertex numbers that the program has attributes for.
 */
export function hookCalls({ effects, looped, pass }: ProgramKey, spareVaryings: number, scalars: string[] = []) {
  const varyings: string[] = [];
  const viaVarying = (lookup: string) => {
    if (!varyings.includes(lookup) && varyings.length < spareVaryings - Math.sign(scalars.length))
      varyings.push(lookup);
    return varyings.includes(lookup) ? `v_${varyings.indexOf(lookup)}` : lookup;
  };

  const unrolled = (hook: string) =>
    effects
      .map(([effect, slot]) =>
        call(effect, hook, `slotOf(record,${slot})`, hook === 'vertex' ? directly : viaVarying, scalars),
      )
      .join('');
  const loop = (hook: string) => {
    const cases = effects
      .map(([effect]) =>
        call(effect, hook, 'slot', directly, scalars).replace(/.+/, `if(slot.z==${idOf(effect)}.){$&}`),
      )
      .join('');
    return cases && `for(int at=0;at<int(d_hooks);at++){vec4 slot=slotOf(record,at);${cases}}`;
  };
  const stage = (title: string, body = (looped ? loop : unrolled)(title.toLowerCase())) =>
    `void run${title}(inout Surface s,int record){${body}}`;

  const passCall = pass && call(pass.effect, pass.name, 'slotOf(record,int(d_owner))', viaVarying, scalars);
  const fragment = stage(pass ? 'Pass' : 'Color', passCall) + stage('Uv') + stage('Glow') + stage('Alpha');
  const declare = (direction: string) =>
    varyings.map((_, index) => `flat ${direction} vec4 v_${index};`).join('') +
    (scalars.length ? `${direction} vec4 v_scalars;` : '');
  const attributes = scalars.map((_, at) => `layout(location=${FIRST_SCALAR + at}) in float a_scalar${at};`).join('');
  const assignments = [
    ...varyings.map((lookup, index) => `v_${index}=${lookup};`),
    ...scalars.map((_, at) => `v_scalars[${at}]=a_scalar${at};`),
  ].join('');
  return {
    vertex: `${attributes}${declare('out')}void passParameters(int record){${assignments}}${stage('Vertex')}\n`,
    fragment: `${declare('in')}${fragment}\n`,
  };
}
