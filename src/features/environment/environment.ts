import bicubic from '../../../shaders/bicubic.glsl?raw';
import environmentGlsl from '../../../shaders/environment.glsl?raw';
import equirectangular from '../../../shaders/equirectangular.glsl?raw';
import skyboxGlsl from '../../../shaders/skybox.glsl?raw';
import toneMap from '../../../shaders/tone-map.glsl?raw';
import {
  Asset,
  AssetCache,
  credentialsOf,
  type DrawMaker,
  type LiveScene,
  type Plugin,
  type ProgramKey,
  RADIANS,
  resolveUrl,
  type ShaderModule,
  type StagedPasses,
  STUDIO,
  type Texture,
  type Uniforms,
} from '../../core/index.ts';
import { type Environment, loadEnvironment } from './load-environment.ts';

const ENVIRONMENT: ShaderModule = { name: 'ENVIRONMENT', glsl: equirectangular + environmentGlsl };
const BACKGROUND = { screen: true } as const;
const NO_SKY = 'skybox shows the environment, and there is none. Give its picture as environment="sky.hdr".';

const environments = new AssetCache(loadEnvironment);

/** Lights a scene by its `environment` in place of the studio, and with `skybox`, draws that behind it. */
export default class EnvironmentLight implements Plugin {
  private path: string | null = null;
  private asset?: Asset<Environment>;
  /** The old one stays until a new one has come. */
  private shown?: Environment;
  private atlas?: Texture;
  private readonly u_lens = new Float32Array(8);

  constructor(private readonly scene: LiveScene) {}

  get waiting(): boolean {
    return this.asset?.state === 'loading';
  }

  get radiance(): Plugin['radiance'] {
    return this.shown?.radiance;
  }

  connect(): void {
    this.follow();
  }

  dispose(): void {
    // A scene that is only being moved goes on downloading.
    queueMicrotask(() => this.scene.host.element.isConnected || this.asset?.cancel());
  }

  /** It cannot wait for `update()`, since a scene that is off screen gets no frames. */
  attributeChanged(name: string): void {
    if (name === 'environment' || name === 'crossOrigin') queueMicrotask(() => this.follow());
  }

  /** Reading the scene anew has dropped its messages. */
  rebuilt(): void {
    if (this.asset?.error) this.scene.host.fail(this.asset.error);
  }

  placed(): void {
    const { camera, values, width, height } = this.scene;
    if (values.skybox && !values.environment) this.scene.host.warn(NO_SKY);
    const rise = Math.tan((values.fov / 2) * RADIANS);
    for (let axis = 0; axis < 3; axis++) {
      this.u_lens[axis] = (camera.right[axis] * rise * width) / height;
      this.u_lens[4 + axis] = camera.up[axis] * rise;
    }
  }

  writeUniforms(uniforms: Uniforms): void {
    uniforms.u_environment = this.atlas;
  }

  extendProgram({ modules }: ProgramKey): void {
    const at = modules!.indexOf(STUDIO);
    if (this.shown && at >= 0) modules![at] = ENVIRONMENT;
  }

  addPasses(maker: DrawMaker): StagedPasses {
    const { shown, u_lens } = this;
    const { refs } = maker;
    this.atlas = shown && refs.retain(shown.atlas).textureOn(refs.gpu);
    if (!shown || !this.scene.values.skybox) return {};
    const draws = maker.fullScreen(toneMap + bicubic + equirectangular + skyboxGlsl, shown.isHdr ? ['HDR'] : []);
    const uniforms = { u_sky: refs.retain(shown.sky).textureOn(refs.gpu), u_lens };
    return { background: [{ name: 'skybox', state: BACKGROUND, draws, uniforms }] };
  }

  private follow(): void {
    const { scene, asset: old } = this;
    const { element } = scene.host;
    const path = scene.values.environment || null;
    if (path !== this.path) {
      this.path = path;
      old?.cancel();
      const changed = ({ state }: Asset<Environment>) => state === 'done' && this.show();
      this.asset = path
        ? new Asset(environments, resolveUrl(path, element), changed, () => credentialsOf(element))
        : undefined;
      if (old?.error) scene.reread();
      if (!path) this.show();
    }
    if (element.isConnected) this.asset?.start();
  }

  private show(): void {
    this.shown = this.asset?.value;
    if (this.asset?.warning) this.scene.host.warn(this.asset.warning);
    this.rebuilt();
    this.scene.fileEnded();
  }
}
