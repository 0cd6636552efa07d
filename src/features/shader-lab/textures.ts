// Where each texture that a program reads comes from, and the GLSL that reads it. Ours have v pointing down.
import { CLAMP_TO_EDGE, type GpuRefs, textureFor, type TextureMap, type Uniforms } from '../../core/index.ts';
import type { Property } from '../../shaderlab/lab/properties.ts';
import type { ColorSpace, TextureRead } from '../../shaderlab/program.ts';

/** GLSL of `p`, for the textures that a Unity camera draws. */
const CAMERA_TEXTURES = new Map([
  ['_CameraDepthTexture', 'vec4(labDepthAt(labSceneDistance(p)),0,0,1)'],
  ['_LastCameraDepthTexture', 'vec4(labDepthAt(labSceneDistance(p)),0,0,1)'],
  ['_CameraDepthNormalsTexture', 'labDepthNormal(p,mat3(u_labView))'],
  ['_CameraNormalsTexture', 'vec4(labSceneNormal(p),0)'],
]);
export const isCameraTexture = (name: string): boolean => CAMERA_TEXTURES.has(name);

/** What an unset texture reads as, by the name of its default. Any other is grey. */
const DEFAULTS = new Map([
  ['white', 'vec4(1)'],
  ['black', 'vec4(0)'],
  ['bump', 'vec4(.5,.5,1,.5)'],
  ['red', 'vec4(1,0,0,0)'],
  ['lineargray', 'vec4(.5)'],
]);
const GREY = 'vec4(labFromSrgb(vec3(.5)),.5)';

const [NEAREST, MIRRORED_REPEAT, REPEAT] = [0x2600, 0x8370, 0x2901];

/** A `SamplerState` that is not named after a texture says how to sample in its name. */
function samplingOf(sampler = ''): Partial<TextureMap> {
  if (!/^(?:my|s|sampler)?_*(point|linear|trilinear|clamp|repeat|mirror)/i.test(sampler)) return {};
  const wrapOf = (axis: string) => {
    const [, mode = ''] = RegExp(`(clamp|repeat|mirror)(?:${axis}|(?![uvw]))`, 'i').exec(sampler) ?? [];
    return { c: CLAMP_TO_EDGE, m: MIRRORED_REPEAT }[mode[0]?.toLowerCase()] ?? REPEAT;
  };
  return {
    wrapS: wrapOf('u'),
    wrapT: wrapOf('v'),
    ...(/point/i.test(sampler) && { minFilter: NEAREST, magFilter: NEAREST }),
  };
}

/** A file's texture, and the model or the picture that keeps it on the GPU. */
export type FoundMap = [map: TextureMap, owner: object];

/** The textures of one shader. */
export class Textures {
  /** One for each texture and way of sampling it. */
  private readonly units: { texture: string; sampling: Partial<TextureMap>; key: string }[] = [];

  /** `grabbed` are the names of those that are copies of the picture. */
  constructor(
    private readonly properties: Property[],
    readonly grabbed: string[],
    private readonly colorSpace: ColorSpace,
  ) {}

  /** Whether it is set by an attribute. */
  isFile(name: string): boolean {
    return !this.grabbed.includes(name) && !isCameraTexture(name);
  }

  grabSampler(name: string): string {
    return `u_labGrab${this.grabbed.indexOf(name)}`;
  }

  /** An `ivec2`. */
  sizeGlsl(name: string): string {
    const unit = this.units.findIndex(({ texture }) => texture === name);
    return this.isFile(name) ? `textureSize(u_labMap${unit < 0 ? this.unitOf(name) : unit},0)` : 'ivec2(resolution)';
  }

  readGlsl(read: TextureRead): string {
    const { texture, how, kind, signature } = read;
    // The parameters are given names of our own.
    const [, head, list] = /^(.*)\((.*)\)$/.exec(signature)!;
    const names = how === 'size' ? ['a'] : ['q', 'a', 'b'];
    const parameters = list.split(',').map((it, at) => `${it.trim().split(' ')[0]} ${names[at]}`);
    const size = `vec2(${this.sizeGlsl(texture)})`;
    const body =
      how === 'size'
        ? `return vec3(max(floor(${size}/exp2(float(a))),1.),1);`
        : `${kind === '2D' ? 'vec2' : 'vec3'} p=${how === 'fetch' ? this.texelCenter(kind, size) : 'q'};return ${this.sampleGlsl(read)};`;
    return `${head}(${parameters.join()}){${body}}`;
  }

  /** Call it after all GLSL that reads textures has been made. */
  declarations(): string {
    const maps = this.units.map((_, at) => `uniform sampler2D u_labMap${at};uniform int u_labHas${at};`);
    return maps.join('') + this.grabbed.map((name) => `uniform sampler2D ${this.grabSampler(name)};`).join('');
  }

  bind(refs: GpuRefs, find: (name: string) => FoundMap | undefined): Uniforms {
    const uniforms: Uniforms = {};
    this.units.forEach(({ texture, sampling }, at) => {
      const [map, owner] = find(texture) ?? [];
      const decodes = this.colorSpace === 'linear' && !this.isNormalMap(texture);
      const made = map && textureFor(refs, refs.retainFile(owner!), { ...map, ...sampling }, decodes);
      uniforms[`u_labMap${at}`] = made;
      uniforms[`u_labHas${at}`] = +!!made;
    });
    return uniforms;
  }

  private texelCenter(kind: TextureRead['kind'], size: string): string {
    const center = `(vec2(q.xy)+.5)/${size}`;
    return kind === '2D' ? center : `vec3(${center},${kind === '3D' ? `(float(q.z)+.5)*${size}.x/${size}.y` : 'q.z'})`;
  }

  private propertyOf(name: string): Property | undefined {
    return this.properties.find((property) => property.name === name);
  }

  /** Unity's importer is told that a texture is a normal map. Here its property or its name has to say so. */
  private isNormalMap(name: string): boolean {
    const property = this.propertyOf(name);
    return !!property?.drawers.has('normal') || property?.value === 'bump' || /bump|normal/i.test(name);
  }

  private unitOf(texture: string, sampler?: string): number {
    const sampling = samplingOf(sampler);
    const key = texture + JSON.stringify(sampling);
    const found = this.units.findIndex((unit) => unit.key === key);
    return found < 0 ? this.units.push({ texture, sampling, key }) - 1 : found;
  }

  private sampleGlsl({ texture, sampler, kind, how }: TextureRead): string {
    if (kind === '2D' && this.grabbed.includes(texture)) return `labGrabbed(${this.grabSampler(texture)},p)`;
    if (kind === '2D' && isCameraTexture(texture)) return CAMERA_TEXTURES.get(texture)!;
    const unit = this.unitOf(texture, sampler);
    const map = `u_labMap${unit}`;
    const level = how === 'lod' || how === 'bias' ? 'a' : '0.';
    const otherwise = DEFAULTS.get(this.propertyOf(texture)?.value as string) ?? GREY;
    const flat = `${map},vec2(p.x,1.-p.y)`;
    const sampled = {
      // The sixth mipmap of one of Unity's reflection probes is that of the roughest surface.
      Cube: `labPanorama(${map},p,${level}):vec4(sat(sl_environment(p,${level}/6.)),1)`,
      '3D': `labVolume(${map},p):${otherwise}`,
      '2DArray': `labSlice(${map},p.xy,round(p.z)):${otherwise}`,
      '2D': `${
        {
          sample: `texture(${flat})`,
          bias: `texture(${flat},a)`,
          grad: `textureGrad(${flat},a*vec2(1,-1),b*vec2(1,-1))`,
        }[how as string] ?? `textureLod(${flat},${level})`
      }:${otherwise}`,
    };
    // Unity's importer moves a normal map's x to alpha, where some shaders look for it.
    const channels = kind === '2D' && this.isNormalMap(texture) ? '.xyzx' : '';
    return `(u_labHas${unit}>0?${sampled[kind]})${channels}`;
  }
}
