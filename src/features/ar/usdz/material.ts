// A look as a UsdPreviewSurface. Factors go into the images, and UV transforms into the meshes, since Quick Look applies
// neither as USD says.
import { CLAMP_TO_EDGE } from '../../../core/index.ts';
import type { Images } from './images.ts';
import type { Input, Look } from './look.ts';
import type { VertexColors } from './palette.ts';
import { numberText, tupleText, uvName } from './usda.ts';

const MIRRORED_REPEAT = 0x8370;
const WRAPS: Record<number, string> = { [CLAMP_TO_EDGE]: 'clamp', [MIRRORED_REPEAT]: 'mirror' };

type InputType = 'color3f' | 'normal3f' | 'float';

const shaderText = (name: string, id: string, lines: string[]) =>
  `def Shader "${name}"\n{\nuniform token info:id = "${id}"\n${lines.join('\n')}\n}\n`;

/** The shaders of one material. */
class Network {
  readonly inputs: string[] = [];
  readonly shaders = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly images: Images,
  ) {}

  setNumber(name: string, value: number): void {
    this.inputs.push(`float inputs:${name} = ${numberText(value)}`);
  }

  /** `palette` takes the place of a map. `texel` stands for one, where there is neither. */
  set(name: string, type: InputType, input: Input, palette?: ImageData, texel = [1, 1, 1, 1]): void {
    const { map, uvSet, channels } = input;
    const image = map?.image ?? palette;
    if (image) return this.connect(name, type, this.images.add(image, input, type, texel), input, uvSet);
    const values = channels.map((source, at) => input.valueAt(texel[source], at));
    if (type === 'float') this.setNumber(name, values[0]);
    else if (type === 'color3f') this.inputs.push(`color3f inputs:${name} = ${tupleText(values)}`);
  }

  private connect(name: string, type: InputType, file: string, { map }: Input, uvSet: number): void {
    const { path } = this;
    const uv = uvName(uvSet);
    const output = type === 'float' ? 'r' : 'rgb';
    this.inputs.push(`${type} inputs:${name}.connect = <${path}/${name}.outputs:${output}>`);
    this.shaders.add(
      shaderText(uv, 'UsdPrimvarReader_float2', [`string inputs:varname = "${uv}"`, 'float2 outputs:result']),
    );
    this.shaders.add(
      shaderText(name, 'UsdUVTexture', [
        `asset inputs:file = @./${file}@`,
        `float2 inputs:st.connect = <${path}/${uv}.outputs:result>`,
        `token inputs:sourceColorSpace = "${type === 'color3f' ? 'sRGB' : 'raw'}"`,
        `token inputs:wrapS = "${WRAPS[map?.wrapS ?? 0] ?? 'repeat'}"`,
        `token inputs:wrapT = "${WRAPS[map?.wrapT ?? 0] ?? 'repeat'}"`,
        ...(type === 'normal3f' ? ['float4 inputs:scale = (2,2,2,1)', 'float4 inputs:bias = (-1,-1,-1,0)'] : []),
        `${type === 'float' ? 'float' : 'float3'} outputs:${output}`,
      ]),
    );
  }
}

export function materialText(name: string, look: Look, { palette, mean }: VertexColors, images: Images): string {
  const path = `/Scene/Materials/${name}`;
  const network = new Network(path, images);
  if (look.unlit) {
    // Black and fully metallic, it reflects next to nothing, and shows only what it emits.
    network.set('emissiveColor', 'color3f', look.color, palette, mean);
    network.inputs.push('color3f inputs:diffuseColor = (0,0,0)');
    network.setNumber('metallic', 1);
    network.setNumber('roughness', 1);
  } else {
    network.set('diffuseColor', 'color3f', look.color, palette, mean);
    network.set('emissiveColor', 'color3f', look.emissive);
    network.set('metallic', 'float', look.metalness);
    network.set('roughness', 'float', look.roughness);
    network.set('occlusion', 'float', look.occlusion);
    network.set('normal', 'normal3f', look.normal);
    if (look.ior) network.setNumber('ior', look.ior);
    if (look.clearcoat) {
      network.setNumber('clearcoat', look.clearcoat.factor);
      network.setNumber('clearcoatRoughness', look.clearcoat.roughness);
    }
  }
  network.set('opacity', 'float', look.opacity, undefined, mean);
  if (look.cutoff) network.setNumber('opacityThreshold', look.cutoff);
  const surface = shaderText('Surface', 'UsdPreviewSurface', [...network.inputs, 'token outputs:surface']);
  const output = `token outputs:surface.connect = <${path}/Surface.outputs:surface>\n`;
  return `def Material "${name}"\n{\n${output}${surface}${[...network.shaders].join('')}}\n`;
}
