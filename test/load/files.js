// Writes small model files. Nothing here needs a browser, so Node scripts use it too.

const COMPONENTS = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

export const bytesOf = (data) =>
  typeof data === 'string'
    ? new TextEncoder().encode(data)
    : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

export function concat(...parts) {
  const joined = new Uint8Array(parts.reduce((length, part) => length + bytesOf(part).length, 0));
  parts.map(bytesOf).reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

const words = (...values) => new Uint32Array(values);
const pad = (bytes, filler) => concat(bytes, new Uint8Array(-bytes.length & 3).fill(filler));
export const dataUrl = (data, type = 'application/octet-stream') =>
  `data:${type};base64,${btoa(String.fromCharCode(...bytesOf(data)))}`;

/** A square of side 2 that faces +z. */
export const SQUARE = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
  uvs: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

/** A glTF file under construction. Tests change `json` freely, for better or worse. */
export class Gltf {
  json = { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [] }] };
  bin = new Uint8Array();

  /** Adds to one of the file's lists and gives the index. */
  add = (list, item) => (this.json[list] ??= []).push(item) - 1;

  view(data, settings) {
    const index = this.add('bufferViews', {
      buffer: 0,
      byteOffset: this.bin.length,
      byteLength: data.byteLength,
      ...settings,
    });
    this.bin = pad(concat(this.bin, data), 0);
    return index;
  }

  /** A plain array is stored as floats. */
  accessor(values, type, settings) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const size = { SCALAR: 1, MAT4: 16 }[type] ?? Number(type[3]);
    const componentType = COMPONENTS[array.constructor.name];
    return this.add('accessors', {
      bufferView: this.view(array),
      componentType,
      type,
      count: array.length / size,
      ...settings,
    });
  }

  /** Gives a material's reference to a texture of these bytes or this URI. */
  texture(image, { sampler, extension, ...info } = {}) {
    const source = this.add('images', typeof image === 'string' ? { uri: image } : { bufferView: this.view(image) });
    const texture = extension ? { extensions: { [extension]: { source } } } : { source };
    return { index: this.add('textures', { ...texture, sampler: sampler && this.add('samplers', sampler) }), ...info };
  }

  /** Adds a root node that shows one primitive, and gives the node's index. */
  show(primitive, { material, node } = {}) {
    if (material) primitive.material = this.add('materials', material);
    const index = this.add('nodes', { mesh: this.add('meshes', { primitives: [primitive] }), ...node });
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  square({ attributes, primitive, ...rest } = {}) {
    const POSITION = this.accessor(SQUARE.positions, 'VEC3');
    const TEXCOORD_0 = this.accessor(SQUARE.uvs, 'VEC2');
    const indices = this.accessor(new Uint16Array(SQUARE.indices), 'SCALAR');
    return this.show({ attributes: { POSITION, TEXCOORD_0, ...attributes }, indices, ...primitive }, rest);
  }

  animate(node, path, times, output, interpolation) {
    const sampler = { input: this.accessor(times, 'SCALAR'), output, interpolation };
    return this.add('animations', {
      name: path,
      samplers: [sampler],
      channels: [{ sampler: 0, target: { node, path } }],
    });
  }

  require(...names) {
    this.json.extensionsUsed = this.json.extensionsRequired = names;
  }

  text(uri = dataUrl(this.bin), spacing = 0) {
    const buffers = [{ uri: uri ?? undefined, byteLength: this.bin.length }, ...(this.json.buffers ?? [])];
    return JSON.stringify({ ...this.json, buffers }, null, spacing);
  }

  glb() {
    const json = pad(bytesOf(this.text(null)), 32);
    const length = 28 + json.length + this.bin.length;
    return concat('glTF', words(2, length, json.length), 'JSON', json, words(this.bin.length), 'BIN\0', this.bin);
  }
}

/** Runs `build` on a new file and gives it as GLB. */
export function glb(build = (file) => file.square()) {
  const file = new Gltf();
  build(file);
  return file.glb();
}

/** Each triangle is nine numbers. */
export function binaryStl(triangles, { header = '', attribute = 0 } = {}) {
  const facets = triangles.map((corners) =>
    concat(new Float32Array([0, 0, 0, ...corners]), new Uint16Array([attribute])),
  );
  return concat(
    Uint8Array.from(header.padEnd(80), (letter) => letter.charCodeAt(0)),
    words(triangles.length),
    ...facets,
  );
}

export function textStl(triangles, name = '') {
  const vertices = (corners) => [0, 3, 6].map((i) => `  vertex ${corners.slice(i, i + 3).join(' ')}\n`).join('');
  const facets = triangles.map(
    (corners) => `facet normal 0 0 0\n outer loop\n${vertices(corners)} endloop\nendfacet\n`,
  );
  return `solid ${name}\n${facets.join('')}endsolid ${name}\n`;
}

export const SQUARE_TRIANGLES = [0, 3].map((first) =>
  SQUARE.indices.slice(first, first + 3).flatMap((index) => SQUARE.positions.slice(index * 3, index * 3 + 3)),
);

/**
 * An 8 × 8 Basis picture whose quarters have these RGBA colours: four UASTC blocks in the mode for one colour. With
 * `mipmap`, it has a second level of that colour.
 */
export function ktx2(quarters, mipmap) {
  // A block also carries its colour as ETC1 has it: five bits a channel, to which 2 is added.
  const etc1 = (...rgb) =>
    rgb.reduce((bits, value, at) => bits | (Math.round((value - 2) / 8.226) << (6 + at * 5)), 0x21);
  const block = ([r, g, b, a]) =>
    words(0x17 | (r << 5) | (g << 13) | (b << 21) | (a << 29), (a >> 3) | (etc1(r, g, b) << 5), 0, 0);
  const format = words(44, 0, 0x280002, 0x020100 + 166, 0x0303, 16, 0, 0x037f0000, 0, 0, 0xffffffff);
  const header = words(0, 1, 8, 8, 0, 0, 1, mipmap ? 2 : 1, 0, 128, 44, 0, 0, 0, 0, 0, 0);
  const levels = words(192, 0, 64, 0, 64, 0, 176, 0, 16, 0, 16, 0);
  return concat(
    new Uint8Array([0xab]),
    'KTX 20',
    new Uint8Array([0xbb, 13, 10, 26, 10]),
    header,
    levels,
    format,
    words(0),
    ...[mipmap ?? [0, 0, 0, 0], ...quarters].map(block),
  );
}

/** Adds the square, compressed by the encoder of draco3dgltf. */
export function addDracoSquare(file, draco, options) {
  const [builder, mesh, encoded] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 2, new Uint32Array(SQUARE.indices));
  const ids = {
    POSITION: builder.AddFloatAttribute(mesh, draco.POSITION, 4, 3, new Float32Array(SQUARE.positions)),
    TEXCOORD_0: builder.AddFloatAttribute(mesh, draco.TEX_COORD, 4, 2, new Float32Array(SQUARE.uvs)),
  };
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  const bufferView = file.view(Int8Array.from({ length }, (_, i) => encoded.GetValue(i)));
  const describe = (type, count, componentType = 5126) => file.add('accessors', { type, count, componentType });
  file.require('KHR_draco_mesh_compression');
  const attributes = { POSITION: describe('VEC3', 4), TEXCOORD_0: describe('VEC2', 4) };
  const extensions = { KHR_draco_mesh_compression: { bufferView, attributes: ids } };
  file.show({ attributes, indices: describe('SCALAR', 6, 5123), extensions }, options);
}

/** Compresses the file's first three views, which must be those of a square, with meshoptimizer's encoder. */
export function packSquare(file, encoder, extension = 'EXT_meshopt_compression') {
  file.require(extension);
  file.add('buffers', { byteLength: file.bin.length, extensions: { [extension]: { fallback: true } } });
  [12, 8, 2].forEach((byteStride, index) => {
    const view = file.json.bufferViews[index];
    const [count, mode] = [view.byteLength / byteStride, index < 2 ? 'ATTRIBUTES' : 'TRIANGLES'];
    const bytes = file.bin.slice(view.byteOffset, view.byteOffset + view.byteLength);
    file.view(encoder.encodeGltfBuffer(bytes, count, byteStride, mode, extension.startsWith('KHR') ? 1 : 0));
    Object.assign(view, {
      buffer: 1,
      extensions: { [extension]: { ...file.json.bufferViews.pop(), count, byteStride, mode } },
    });
  });
}
