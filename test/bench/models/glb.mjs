// Just enough of the GLB container to make large models quickly, where the benchmark runs.

export const bytesOf = (array) => Buffer.from(array.buffer);

const words = (...numbers) => bytesOf(new Uint32Array(numbers));

export function writeGlb(json, binary) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const header = words(0x46546c67, 2, 28 + padded.length + binary.length, padded.length, 0x4e4f534a);
  return Buffer.concat([header, padded, words(binary.length, 0x4e4942), binary]);
}

export function readGlb(bytes) {
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, end)), binary: bytes.subarray(end + 8) };
}

function boundsOf(positions) {
  const [min, max] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  positions.forEach((value, at) => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  });
  return { min, max };
}

/** A node and a mesh for each part, which is `{ positions, normals, indices, material, ...node }`. */
export function glbOfParts(parts, materials) {
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    nodes: [],
    meshes: [],
    materials,
    accessors: [],
    bufferViews: [],
  };
  const chunks = [];
  let byteLength = 0;
  const addAccessor = (array, accessor) => {
    const bufferView = json.bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength }) - 1;
    chunks.push(bytesOf(array));
    byteLength += array.byteLength;
    return json.accessors.push({ bufferView, ...accessor }) - 1;
  };
  for (const { positions, normals, indices, material = 0, ...node } of parts) {
    const vectors = { componentType: 5126, type: 'VEC3', count: positions.length / 3 };
    const componentType = indices instanceof Uint16Array ? 5123 : 5125;
    const primitive = {
      attributes: {
        POSITION: addAccessor(positions, { ...vectors, ...boundsOf(positions) }),
        NORMAL: addAccessor(normals, vectors),
      },
      indices: addAccessor(indices, { componentType, type: 'SCALAR', count: indices.length }),
      material,
    };
    json.nodes.push({ ...node, mesh: json.meshes.push({ primitives: [primitive] }) - 1 });
  }
  const scenes = [{ nodes: [...json.nodes.keys()] }];
  return writeGlb({ ...json, scenes, buffers: [{ byteLength }] }, Buffer.concat(chunks));
}
