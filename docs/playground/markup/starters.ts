// What a new element starts as. Any tag that is not here starts empty, with its defaults.
import { catalogue, DIMENSION, LABEL, MESH, SCENE, SHADER_LAB, STYLE } from './catalogue.ts';
import { formatAttribute, formatElement, formatScript, indent } from './edits.ts';
import type { Item } from './outline.ts';

const SHADER = `
  <script type="x-shader">
    uniform float amount;
    uniform vec3 inkColor;
    void color(inout Surface s) { s.color = mix(s.color, inkColor, amount); }
  </script>
`;

const UNITY_SHADER = `Shader "Custom/Rim" {
  Properties {
    _Color ("Colour", Color) = (0.1, 0.2, 0.4, 1)
    _RimColor ("Rim colour", Color) = (1, 0.7, 0.2, 1)
    _RimPower ("Rim power", Range(0.5, 8)) = 2
  }
  SubShader {
    CGPROGRAM
    #pragma surface surf Lambert
    float4 _Color, _RimColor;
    float _RimPower;
    struct Input { float3 viewDir; };
    void surf(Input i, inout SurfaceOutput o) {
      o.Albedo = _Color.rgb;
      o.Emission = _RimColor.rgb * pow(1 - saturate(dot(normalize(i.viewDir), o.Normal)), _RimPower);
    }
    ENDCG
  }
}`;

/** Sweeps the first number of the container's own, or else turns it. */
function sweep({ tag }: Item): string {
  const own = catalogue
    .get(tag)!
    .attributes.find(({ kind, max, inheritedFrom }) => kind === 'number' && max && !inheritedFrom);
  return own
    ? `attribute="${own.name}" from="${own.min}" to="${own.max}" duration="3" alternate`
    : 'attribute="rotation" from="0 0 0" to="0 360 0" duration="8"';
}

/** Attributes and content, where the defaults alone would show a newcomer nothing, or nothing pleasant. */
const starters: Record<string, (container: Item) => [attributes: string, content?: string]> = {
  [MESH]: () => ['shape="box" scale="0.6 0.6 0.05" position="0.3 -0.2 0.6" color="slategray"'],
  'xray-view': () => ['occlusion-color="orange"'],
  'rim-hover': () => ['rim-color="cyan" active'],
  'height-gradient': () => ['up-color="gold" down-color="rebeccapurple" radius="0.4"'],
  'shader-effect': () => ['amount="0.5" ink-color="teal"', SHADER],
  [SHADER_LAB]: () => ['', `${indent(`\n${formatScript(UNITY_SHADER)}`)}\n`],
  [LABEL]: () => ['leader', 'Look here'],
  [STYLE]: () => ['color="tomato"'],
  [DIMENSION]: () => ['axis="x"'],
  'effect-animate': (container) => [
    container.tag === SCENE ? 'attribute="fov" to="20" duration="3" alternate' : sweep(container),
  ],
};

export function starterFor(tag: string, container: Item, parts?: string): string {
  const [attributes, content = ''] = starters[tag]?.(container) ?? [];
  const start = [tag, parts && formatAttribute('parts', parts), attributes].filter(Boolean).join(' ');
  return `<${start}>${content}</${tag}>`;
}

/** What to do next, where a new element may show nothing at first. */
export const nextSteps: Record<string, string> = {
  'xray-view': 'An x-ray shows what is hidden. Tick an inner part to see it through the rest, or add a mesh as a wall.',
  'bloom-view': 'Only what gives off light blooms: lava, a lit rim, or a part-style with an emissive colour.',
  'rim-hover': 'Untick “active” to light it only under the pointer.',
  [SHADER_LAB]: 'Paste a Unity shader over the one in the HTML, or drop a .shader file with its includes and textures.',
  [LABEL]: 'Click a spot on the model to pin the label there.',
};

/** Elements that mean something only inside one other. */
export const onlyInside: Record<string, string> = {
  'effect-pass': 'shader-effect',
  'effect-control': 'effect-controls',
};

/** A screen effect works on all that is drawn before it, so it holds nothing. */
export const standsAlone = (tag: string): boolean => tag === 'old-film';

/** At size 1, every slider's range suits a model. */
export const meshFor = (src: string, position: string | null = null): string =>
  formatElement(MESH, { src, size: '1', position });

/** The scene for a reader's own model. */
export function sceneFor(meshes: string[], title: string, environment?: string): string {
  const light = environment ? ` ${formatAttribute('environment', environment)}` : '';
  const alt = formatAttribute('alt', title);
  return `<${SCENE} camera-controls camera-orbit="25 20"${light} ${alt}>\n  ${indent(meshes.join('\n'))}\n</${SCENE}>\n`;
}
