import createRegl, { type Regl, type Texture2D } from 'regl';
import { adaptRegl } from './adapter.ts';
import { type Commands, createCommands } from './commands.ts';
import { VIEW_BLOCK_FLOATS } from './interface.ts';
import { Programs } from './programs.ts';
import { Resources } from './resources.ts';

/** All that lives and dies with the GL context. A restored context gets a new one, and scenes upload again. */
export class Gpu {
  readonly gl: WebGL2RenderingContext;
  readonly regl: Regl;
  readonly commands: Commands;
  readonly programs: Programs;
  readonly resources = new Resources();
  /** One white texel: for samplers that a draw does not read, and as a layer with no surface in it. */
  readonly blank: Texture2D;
  readonly maxSize: number;
  readonly maxVaryings: number;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.maxVaryings = gl.getParameter(gl.MAX_VARYING_VECTORS);
    // Programs then link on threads of their own.
    gl.getExtension('KHR_parallel_shader_compile');
    gl.getExtension('EXT_texture_filter_anisotropic');
    // Metal and Direct3D must otherwise rewrite index buffers to serve flat varyings.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

    this.programs = new Programs(gl);
    this.regl = adaptRegl(createRegl, gl, (key) => this.programs.byKey(key));
    this.commands = createCommands(this.regl);
    this.blank = this.regl.texture({ data: new Uint8Array(4).fill(255), radius: 1 });
    // Every program's one uniform block reads binding 0, which holds the view being drawn.
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, VIEW_BLOCK_FLOATS * 4, gl.DYNAMIC_DRAW);
  }
}
