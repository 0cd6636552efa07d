import { Framebuffer } from '../gl/framebuffer.ts';
import type { Gpu } from '../gl/gpu.ts';
import type { Program } from '../gl/program.ts';
import { type Format, Texture } from '../gl/texture.ts';
import type { Model } from '../model/model.ts';
import { cached } from '../util/cached.ts';
import type { ImageTexture } from './image-texture.ts';
import { type ShaderPair, shadersFor } from './program-source.ts';
import { type ProgramKey, serializeKey } from './program-key.ts';
import type { Target } from './render-pass.ts';
import type { TextureHints } from './texture-budget.ts';

/** The GPU objects that one draw list keeps alive. A new list retains its own before the old one releases. */
export class GpuRefs {
  /** What each of its effects' programs was made from. */
  readonly programKeys = new Map<Program, ProgramKey>();
  readonly programs = new Map<string, Program>();
  readonly imageTextures = new Set<ImageTexture>();
  private readonly owners = new Set<object>();
  private readonly framebuffers = new Map<Target, Framebuffer>();

  /** `onChange` is called when a texture has gained texels. Without `hints`, textures get all their levels. */
  constructor(
    readonly gpu: Gpu,
    readonly onChange?: () => void,
    readonly hints?: TextureHints,
  ) {}

  /** The decoding and uploading of its images that is under way. */
  get loading(): Promise<unknown>[] {
    return this.gpu.resources.workFor(this.owners);
  }

  /** Keeps the GPU objects that are made from a model, an image or a target. */
  retain<T extends object>(owner: T): T {
    this.gpu.resources.retain(owner, this);
    this.owners.add(owner);
    return owner;
  }

  /** Retains a file, and returns the owner of its GPU objects. A model shares them with its placeholder. */
  retainFile(file: object): object {
    return this.retain((file as Model).loadId ?? file);
  }

  /** Runs the pending uploads, all of them unless there is a deadline. Returns whether that is done. */
  upload(deadline?: number): boolean {
    return this.gpu.resources.upload(this.owners, deadline);
  }

  programOf(shaders: ShaderPair): Program {
    return cached(this.programs, shaders.join(), () => this.gpu.programs.acquire(...shaders));
  }

  programFor(programKey: ProgramKey): Program {
    return cached(this.programs, serializeKey(programKey), () => {
      const program = this.gpu.programs.acquire(...shadersFor(programKey, this.gpu.maxVaryings));
      this.programKeys.set(program, programKey);
      return program;
    });
  }

  /** It is made on first use, which leaves it bound. */
  framebufferOf(target: Target): Framebuffer {
    return this.framebuffers.get(target) ?? this.retainFramebuffer(target);
  }

  /** Gives back a target's memory until it is next written. */
  shrink(target: Target): void {
    if (this.owners.has(target)) this.framebufferOf(target).fit(1, 1, true);
  }

  /** Likewise for all its targets that keep nothing from frame to frame. */
  shrinkTransient(): void {
    for (const target of this.framebuffers.keys()) if (!target.persists) this.shrink(target);
  }

  release(): void {
    for (const owner of this.owners) this.gpu.resources.release(owner, this);
    this.gpu.programs.release(this.programs.values());
  }

  private retainFramebuffer(target: Target): Framebuffer {
    const { resources, bindings } = this.gpu;
    const createTexture = (format: Format) => new Texture(bindings, format, target.sampling);
    const create = () => new Framebuffer(bindings, target.formats.map(createTexture));
    return cached(this.framebuffers, target, () => resources.get(this.retain(target), target, create));
  }
}
