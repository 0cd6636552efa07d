import { Framebuffer } from '../gl/framebuffer.ts';
import type { Gpu } from '../gl/gpu.ts';
import type { Program } from '../gl/program.ts';
import { Texture } from '../gl/texture.ts';
import type { Model } from '../model/model.ts';
import { cached } from '../util/cached.ts';
import { type ShaderPair, shadersFor } from './program-source.ts';
import { type ProgramKey, serializeKey } from './program-key.ts';
import type { Target } from './render-pass.ts';

/** The GPU objects that one draw list keeps alive. A new list takes its own before the old one lets go. */
export class GpuRefs {
  readonly gpu: Gpu;
  /** What each of its effects' programs was made from. */
  readonly programKeys = new Map<Program, ProgramKey>();
  readonly programs = new Map<string, Program>();
  private readonly owners = new Set<object>();
  private readonly framebuffers = new Map<Target, Framebuffer>();

  constructor(gpu: Gpu) {
    this.gpu = gpu;
  }

  /** Keeps the GPU objects that are made from a model, a picture or a target. */
  retain<T extends object>(owner: T): T {
    if (!this.owners.has(owner)) this.gpu.resources.retain(owner);
    this.owners.add(owner);
    return owner;
  }

  /** Gives what owns the GPU objects of a model, or of any other file. */
  retainFile(file: object): object {
    return this.retain((file as Model).loadId ?? file);
  }

  /** Fills what is held, all of it unless there is a deadline. Returns whether that is done. */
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
    return this.framebuffers.get(target) ?? cached(this.framebuffers, target, () => this.createFramebuffer(target));
  }

  /** Gives back a target's memory until it is next written. */
  shrink(target: Target): void {
    this.framebuffers.get(target)?.fit(1, 1, true);
  }

  release(): void {
    for (const owner of this.owners) this.gpu.resources.release(owner);
    this.gpu.programs.release(this.programs.values());
  }

  private createFramebuffer(target: Target): Framebuffer {
    const { resources, bindings } = this.gpu;
    const { formats, sampling } = target;
    return resources.get(this.retain(target), target, () => {
      const textures = formats.map((format) => new Texture(bindings, format, sampling));
      return new Framebuffer(bindings, textures);
    });
  }
}
