import type { Rectangle } from './gpu.ts';
import { webgl1Extensions, webgl1Methods } from './webgl1.ts';

type Gl = WebGL2RenderingContext;
type Method = (...args: unknown[]) => unknown;

/** What a guest takes for its canvas. */
export interface Screen extends Rectangle {
  framebuffer?: { handle: WebGLFramebuffer };
}

export interface GuestHost {
  /** Where the guest's scene is being drawn, or last was. */
  readonly screen: Screen;
  /** Whether it may draw there now. */
  readonly isDrawing: boolean;
  /** Stands for the default vertex array, which the built-in passes use. */
  readonly vertexArray: WebGLVertexArrayObject;
  /** Called before each GL call. Returns false if the call must be dropped. */
  enter(): boolean;
}

/** The methods that make the guest's scene look like a canvas of its own. */
function screenMethods(gl: Gl, host: GuestHost): Partial<Gl> {
  let isOnScreen = true;
  // regl sets these only when they change, so they are sent again when the framebuffer moves their origin.
  const boxes = new Map<'viewport' | 'scissor', number[]>();
  const setBox = (name: 'viewport' | 'scissor', [x, y, width, height]: number[]) => {
    boxes.set(name, [x, y, width, height]);
    gl[name](isOnScreen ? x + host.screen.x : x, isOnScreen ? y + host.screen.y : y, width, height);
  };
  const draws = (['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'] as const).map(
    (name) => [name, (...args: unknown[]) => (host.isDrawing || !isOnScreen) && (gl[name] as Method)(...args)],
  );
  return {
    ...Object.fromEntries(draws),
    viewport: (...box) => setBox('viewport', box),
    scissor: (...box) => setBox('scissor', box),
    bindVertexArray: (array) => gl.bindVertexArray(array ?? host.vertexArray),
    bindFramebuffer(target, framebuffer) {
      gl.bindFramebuffer(target, framebuffer ?? host.screen.framebuffer?.handle ?? null);
      if (target !== gl.READ_FRAMEBUFFER) isOnScreen = !framebuffer;
      for (const [name, box] of boxes) setBox(name, box);
    },
    deleteFramebuffer(framebuffer) {
      // Deleting the bound one binds the canvas.
      isOnScreen ||= framebuffer === gl.getParameter(gl.FRAMEBUFFER_BINDING);
      gl.deleteFramebuffer(framebuffer);
    },
    drawBuffers(buffers) {
      if (!isOnScreen) gl.drawBuffers(buffers);
    },
    // The screen's colours and depths belong to the elements that have drawn already.
    clear(mask) {
      const allowed = isOnScreen ? mask & (host.isDrawing ? gl.STENCIL_BUFFER_BIT : 0) : mask;
      if (allowed) gl.clear(allowed);
    },
  };
}

/** The context as an author's regl sees it, and the names of the extensions that it offers. */
export function guestContext(gl: Gl, host: GuestHost): [context: WebGLRenderingContext, extensions: string[]] {
  const getExtension = (name: string) => extensions[name.toLowerCase()] ?? gl.getExtension(name);
  // regl would put the compiler's message only in the console.
  const compileShader = (shader: WebGLShader) => {
    gl.compileShader(shader);
    if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) || gl.isContextLost()) return;
    const stage = gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER ? 'vert' : 'frag';
    const log = gl.getShaderInfoLog(shader)!.replaceAll('\0', '').trim();
    gl.deleteShader(shader);
    throw new Error(`"${stage}" does not compile: ${log}`);
  };
  const methods = { ...webgl1Methods(gl), ...screenMethods(gl, host), getExtension, compileShader };
  const context = {
    get drawingBufferWidth() {
      return host.screen.width;
    },
    get drawingBufferHeight() {
      return host.screen.height;
    },
  } as Record<string, unknown>;
  for (const name in gl) {
    if (name in context) continue;
    const member = methods[name as keyof typeof methods] ?? gl[name as keyof Gl];
    context[name] =
      typeof member === 'function'
        ? (...args: unknown[]) => (host.enter() ? (member as Method).apply(gl, args) : null)
        : member;
  }
  const extensions = webgl1Extensions(context as unknown as Gl, gl);
  return [context as unknown as WebGLRenderingContext, Object.keys(extensions).filter((name) => extensions[name])];
}
