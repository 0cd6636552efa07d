// A street corner as Sketchfab serves them: 70 meshes of 140,000 triangles, mostly two-sided cut-outs from one atlas,
// with baked occlusion, vertex colours, inked outlines, windows, signs that blend, and a tram that moves.
import { Document } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { vec3 } from 'gl-matrix';
import { map } from './maps.mjs';

/** The atlas has this many tiles each way. Its last row is leaves and railings, and the others are opaque. */
const TILES = 8;
const BLOCKS = 3;

let seed;
const random = (from = 0, to = 1) => from + ((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * (to - from);
const randomPoint = (low, high) => low.map((value, axis) => random(value, high[axis]));
const anyTile = (row = Math.floor(random(0, TILES - 1))) => [Math.floor(random(0, TILES)), row];

function atlas(side) {
  const data = new Uint8Array(side * side * 4);
  for (let at = 0; at < side * side; at++) {
    const [u, v] = [at % side, Math.floor(at / side)].map((texel) => (texel / side) * TILES);
    const tile = Math.floor(u) * TILES + Math.floor(v);
    const brick = Math.sin(Math.floor(u * 24) * 12.9 + Math.floor(v * 48) * 78.2);
    const color = [1.7, 2.9, 4.3].map((rate) => 170 + 50 * Math.sin(tile * rate) + 20 * brick);
    const cover = v < TILES - 1 ? 1 : 4 * Math.sin(u * 25) * Math.sin(v * 19 + u * 7) + 0.5;
    data.set([...color, 255 * Math.min(Math.max(cover, 0), 1)], at * 4);
  }
  return encode({ width: side, height: side, data });
}

/** Flat-shaded quads, which share no vertices. */
class Quads {
  attributes = { POSITION: [], NORMAL: [], TEXCOORD_0: [], TEXCOORD_1: [], COLOR_0: [] };
  indices = [];

  add(center, across, up, tile) {
    const { POSITION, NORMAL, TEXCOORD_0, TEXCOORD_1, COLOR_0 } = this.attributes;
    const normal = vec3.normalize([], vec3.cross([], across, up));
    this.indices.push(...[0, 1, 2, 2, 1, 3].map((corner) => POSITION.length / 3 + corner));
    for (let corner = 0; corner < 4; corner++) {
      const [u, v] = [corner & 1, corner >> 1];
      const point = center.map((value, axis) => value + across[axis] * (u * 2 - 1) + up[axis] * (v * 2 - 1));
      POSITION.push(...point);
      NORMAL.push(...normal);
      TEXCOORD_0.push((tile[0] + 0.05 + 0.9 * u) / TILES, (tile[1] + 0.05 + 0.9 * v) / TILES);
      TEXCOORD_1.push((point[0] + point[1]) / 8 + 0.4, (point[2] + point[1]) / 8 + 0.4);
      COLOR_0.push(...Array(3).fill(0.8 + 0.2 * v));
    }
  }

  /** Negative `half` sides turn it inside out. */
  addBox(center, half, tile = anyTile()) {
    const along = (axis, sign) => half.map((value, at) => (at === axis % 3 ? value * sign : 0));
    for (let face = 0; face < 6; face++) {
      const sign = face < 3 ? 1 : -1;
      this.add(vec3.add([], center, along(face, sign)), along(face + 1, sign), along(face + 2, 1), tile);
    }
  }

  addCard(center, size) {
    const across = vec3.normalize([], randomPoint([-1, -0.3, -1], [1, 0.3, 1]));
    const up = vec3.normalize([], vec3.cross([], across, randomPoint([-1, -1, -1], [1, 1, 1])));
    this.add(center, vec3.scale([], across, size), vec3.scale([], up, size), anyTile(TILES - 1));
  }
}

/** By material: the meshes of one building. `detail` scales how many small things it has. */
function building(x, z, detail) {
  const [walls, metal, props, leaves, outline, windows, signs] = Array.from({ length: 7 }, () => new Quads());
  const floors = Math.floor(random(3, 6));
  const onWall = (out) => {
    const [along, side] = [random(-0.4, 0.4), random() < 0.5 ? out : -out];
    const isFront = random() < 0.5;
    const center = [x + (isFront ? along : side), random(0.1, floors * 0.5 - 0.1), z + (isFront ? side : along)];
    return { center, across: isFront ? [0.11, 0, 0] : [0, 0, 0.11] };
  };
  for (let floor = 0; floor < floors; floor++) {
    const center = [x, floor * 0.5 + 0.25, z];
    walls.addBox(center, [0.4, 0.245, 0.4]);
    walls.addBox([x, floor * 0.5 + 0.5, z], [0.47, 0.01, 0.47]);
    outline.addBox(center, [-0.405, -0.25, -0.405]);
  }
  for (let count = 0; count < 300 * detail; count++) {
    for (const quads of [walls, metal, props]) {
      const { center } = onWall(random(0.4, 0.48));
      const half = randomPoint([0.004, 0.004, 0.004], [0.025, 0.04, 0.025]);
      quads.addBox(center, half);
      if (quads === props) outline.addBox(center, vec3.scale([], half, -1.1));
    }
    leaves.addCard(randomPoint([x - 0.3, floors * 0.5, z - 0.3], [x + 0.3, floors * 0.5 + 0.4, z + 0.3]), 0.05);
  }
  for (let count = 0; count < 24; count++) {
    for (const [quads, out] of [
      [windows, 0.41],
      [count % 3 ? leaves : signs, 0.5],
    ]) {
      const { center, across } = onWall(out + count * 1e-3);
      quads.add(center, across, [0, 0.09, 0], anyTile(TILES - 1));
    }
  }
  return { walls, metal, props, leaves, outline, windows, signs };
}

async function materialsOf(file, side) {
  const texture = (image, mimeType) => file.createTexture().setImage(image).setMimeType(mimeType);
  const colors = texture(atlas(side), 'image/png');
  const baked = texture(await map('Occlusion', side, 'image/jpeg', 0), 'image/jpeg');
  const plain = (name, metalness) => file.createMaterial(name).setMetallicFactor(metalness).setRoughnessFactor(0.6);
  const mapped = (name, alphaMode, metalness = 0) => {
    const material = plain(name, metalness).setAlphaMode(alphaMode).setDoubleSided(true).setBaseColorTexture(colors);
    material.setOcclusionTexture(baked).getOcclusionTextureInfo().setTexCoord(1);
    return material;
  };
  return {
    walls: mapped('walls', 'MASK'),
    metal: mapped('metal', 'MASK', 0.8),
    props: mapped('props', 'OPAQUE'),
    leaves: mapped('leaves', 'MASK').setAlphaCutoff(0.3),
    outline: plain('outline', 0).setBaseColorFactor([0, 0, 0, 1]),
    windows: plain('windows', 0).setAlphaMode('BLEND').setDoubleSided(true).setBaseColorFactor([0.5, 0.7, 0.9, 0.4]),
    signs: mapped('signs', 'BLEND'),
  };
}

export async function town(quick) {
  seed = 1;
  const file = new Document();
  const buffer = file.createBuffer();
  const scene = file.createScene();
  const materials = await materialsOf(file, quick ? 256 : 2048);
  const accessor = (type, array) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const addNode = (name, { attributes, indices }) => {
    const primitive = file.createPrimitive().setMaterial(materials[name]);
    primitive.setIndices(accessor('SCALAR', new Uint16Array(indices)));
    for (const [semantic, list] of Object.entries(attributes)) {
      primitive.setAttribute(semantic, accessor(/TEX/.test(semantic) ? 'VEC2' : 'VEC3', new Float32Array(list)));
    }
    const node = file.createNode(name).setMesh(file.createMesh().addPrimitive(primitive));
    scene.addChild(node);
    return node;
  };

  for (let block = 0; block < BLOCKS ** 2; block++) {
    const [x, z] = [block % BLOCKS, Math.floor(block / BLOCKS)].map((at) => (at - 1) * 1.05);
    for (const [name, quads] of Object.entries(building(x, z, quick ? 0.05 : 1))) addNode(name, quads);
  }
  const street = new Quads();
  street.addBox([0, -0.1, 0], [2, 0.1, 2]);
  addNode('walls', street);

  const drive = file.createAnimation('drive');
  const input = accessor('SCALAR', Float32Array.of(0, 5, 10));
  for (let car = 0; car < 6; car++) {
    const body = new Quads();
    body.addBox([car * 0.3 - 1.5, 0.13, 1.8], [0.14, 0.12, 0.1]);
    const output = accessor('VEC3', Float32Array.of(0, 0, 0, 1.5, 0, 0, 0, 0, 0));
    const sampler = file.createAnimationSampler().setInput(input).setOutput(output);
    const channel = file.createAnimationChannel().setSampler(sampler).setTargetPath('translation');
    drive.addSampler(sampler).addChannel(channel.setTargetNode(addNode('metal', body)));
  }
  return file;
}
