// A pass with no program is given one, as Unity does when it imports the file.
import { fail } from '../error.ts';
import type { ColorSetting, Setting, TextureStage } from './commands.ts';
import type { Code, Pass } from './parse.ts';

/** By the number of a comparison. */
const OPERATORS = ['', '', '<', '==', '<=', '>', '!=', '>='];
const NEVER = 1;

/** Turns the formula of a `Combine` into an expression for colour, and one for alpha. */
function combine(stage: TextureStage, constant: string): string {
  const sources: Record<string, string> = { previous: 'result', primary: 'i.color', texture: 'texel', constant };
  const words = [...stage.combine];
  const accept = (word: string) => words[0] === word && !!words.shift();
  const refuse = () => fail(`Can't read "Combine ${stage.combine.join(' ')}"`, stage);
  const operand = (): string => {
    if (accept('one')) return accept('-') ? `(1-${operand()})` : refuse();
    const source = sources[words.shift()!] ?? refuse();
    return accept('alpha') ? `${source}.aaaa` : source;
  };
  const formula = () => {
    let value = operand();
    if (accept('lerp')) {
      const share = accept('(') ? operand() : refuse();
      value = accept(')') ? `lerp(${operand()},${value},${share}.a)` : refuse();
    }
    while (/^[-+*]$/.test(words[0])) {
      const sign = words.shift();
      // `+-` adds a signed value, and `a * b + c` takes the alpha of b.
      value += sign === '+' && accept('-') ? `+${operand()}-0.5` : sign + operand();
      if (sign === '*' && words[0] === '+') value += '.a';
    }
    return `((${value})*${accept('double') ? 2 : accept('quad') ? 4 : 1})`;
  };
  const color = formula();
  const alpha = accept(',') ? formula() : color;
  return words.length ? refuse() : `float4(${color}.rgb,${alpha}.a)`;
}

export function fixedFunctionProgram({ commands, file, line }: Pass, valueOf: (property: string) => number): Code {
  const { settings, colors, stages } = commands;
  const declarations = new Set<string>();
  const declare = (type: string, name: string) => (declarations.add(`${type} ${name};`), name);
  const scalar = (value: Setting) => (typeof value === 'string' ? declare('float', value) : `${value}`);
  const color = (value: ColorSetting = [0, 0, 0, 0]) =>
    typeof value === 'string'
      ? declare('float4', value)
      : `float4(${[0, 0, 0, 1].map((it, at) => value[at] ?? it).join()})`;
  const number = (key: string) => {
    const setting = settings[key]?.[0];
    return typeof setting === 'string' ? valueOf(setting) : setting;
  };

  // ColorMaterial gives the vertex colour to ambient and diffuse (0), or to emission (1).
  const material = (name: string, mode: number) => (number('colormaterial') === mode ? 'v.color' : color(colors[name]));
  const lit = () => `
    float3 normal = UnityObjectToWorldNormal(v.normal);
    float3 light = _WorldSpaceLightPos0.xyz;
    float facing = max(dot(normal, light), 0);
    float3 halfway = normalize(light + normalize(WorldSpaceViewDir(v.vertex)));
    float4 diffuse = ${material('diffuse', 0)};
    o.color = saturate(float4(${material('emission', 1)}.rgb + ${material('ambient', 0)}.rgb * unity_AmbientSky.rgb * 0.5
      + diffuse.rgb * _LightColor0.rgb * facing * 0.5, diffuse.a));
    if (facing > 0) o.specular = ${color(colors.specular)}.rgb * _LightColor0.rgb
      * pow(max(dot(normal, halfway), 1e-4), ${scalar(settings.shininess?.[0] ?? 0)} * 128) * ${number('separatespecular') ? 1 : 0};`;
  // Lights count for half, which is why such shaders say `double`.
  const vertexColor = number('lighting') ? lit() : `o.color = ${colors.color ? color(colors.color) : 'v.color'};`;
  const combined = stages.map((stage) => {
    const texture = declare('sampler2D', stage.texture);
    const tiling = declare('float4', `${texture}_ST`);
    return `texel = tex2D(${texture}, i.uv * ${tiling}.xy + ${tiling}.zw);
      result = saturate(${combine(stage, color(stage.constant))});`;
  });
  const test = number('alphatest') ?? 0;
  const passes = OPERATORS[test] ? `result.a ${OPERATORS[test]} ${scalar(settings.alphatest![1])}` : test !== NEVER;

  const text = `${[...declarations].join('')}
    struct Varyings { float4 position : SV_POSITION; float4 color : COLOR; float2 uv : TEXCOORD0; float3 specular : TEXCOORD1; };
    Varyings vert(appdata_full v) {
      Varyings o = (Varyings)0;
      o.position = UnityObjectToClipPos(v.vertex);
      o.uv = v.texcoord.xy;
      ${vertexColor}
      return o;
    }
    float4 frag(Varyings i) : SV_Target {
      float4 texel, result = i.color;
      ${combined.join('')}
      ${passes === true ? '' : `if (!(${passes})) discard;`}
      return result + float4(i.specular, 0);
    }`;
  const head = '#pragma vertex vert\n#pragma fragment frag\n#include "UnityCG.cginc"\n#include "Lighting.cginc"\n';
  // A mistake in it is reported at the pass's own line.
  return { keyword: 'CGPROGRAM', text: head + text.replaceAll('\n', ''), file, line: line - 4 };
}
