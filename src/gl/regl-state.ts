// What regl's generated code needs around it. The build puts this in place of regl's own buffer, element and vertex
// array modules, which take many kinds of input that the page never gives them.

type Gl = WebGL2RenderingContext;

/** A buffer as the generated code reads it. */
interface Stored {
  buffer: WebGLBuffer;
  dtype: number;
}

/** By their GL numbers, from 5120. */
const TYPES = ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'float32'];

export function createReglState(gl: Gl, attributeCount: number) {
  const attributes = Array.from({ length: attributeCount }, () => ({
    buffer: null as Stored | null,
    size: 0,
    type: 0,
    normalized: false,
    offset: 0,
    stride: 0,
    divisor: 0,
    x: 0,
    y: 0,
    z: 0,
    w: 1,
  }));

  const creatorOf =
    (target: number) =>
    ({ length, type }: { length: number; type: string }) => {
      const stored: Stored = { buffer: gl.createBuffer(), dtype: gl.BYTE + TYPES.indexOf(type) };
      gl.bindBuffer(target, stored.buffer);
      gl.bufferData(target, length, gl.STATIC_DRAW);
      return {
        stored,
        elements: { buffer: stored, type: stored.dtype },
        subdata(data: ArrayBufferView, offset: number) {
          gl.bindBuffer(target, stored.buffer);
          gl.bufferSubData(target, offset, data);
        },
        destroy() {
          attributes.forEach((attribute, location) => {
            if (attribute.buffer !== stored) return;
            gl.disableVertexAttribArray(location);
            attribute.buffer = null;
          });
          gl.deleteBuffer(stored.buffer);
        },
      };
    };
  type Handle = ReturnType<ReturnType<typeof creatorOf>>;

  return {
    attributes,
    buffer: { create: creatorOf(gl.ARRAY_BUFFER), getBuffer: (handle: Handle) => handle.stored },
    elements: { create: creatorOf(gl.ELEMENT_ARRAY_BUFFER), getElements: (handle: Handle | null) => handle?.elements },
    vao: { setVAO() {} },
  };
}
