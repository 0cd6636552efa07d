// Turns a tree of three.js objects into a GLB, sampling its clips into keyframes.
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { range } from './parts.js';

const semantics = {
  position: 'POSITION',
  normal: 'NORMAL',
  uv: 'TEXCOORD_0',
  color: 'COLOR_0',
  skinIndex: 'JOINTS_0',
  skinWeight: 'WEIGHTS_0',
};
const paths = ['translation', 'rotation', 'scale'];

/** Rounding keeps the file short, and the same on every machine. */
const tidy = (values) => values.map((value) => Math.round(value * 1e5) / 1e5 + 0);
const transformOf = (object) =>
  [object.position, object.quaternion, object.scale].map((value) => tidy(value.toArray()));

/** Makes one result for each distinct first argument, so that what the tree shares is stored once. */
function shared(make) {
  const made = new Map();
  return (key, ...rest) => made.get(key) ?? made.set(key, make(key, ...rest)).get(key);
}

/**
 * A clip is `{ name, duration, steps, pose(phase) }`, where `pose` moves the objects and phase runs from 0 to 1.
 * A variant is `{ name, materials }`, and each of its materials takes the place of the one with the same name.
 */
export function toGlb({ root, clips = [], variants = [] }) {
  const file = new Document();
  const buffer = file.createBuffer();
  const accessor = (array, size) =>
    file
      .createAccessor('', buffer)
      .setArray(array)
      .setType({ 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`);

  const materialOf = shared((look) =>
    file
      .createMaterial(look.name)
      .setBaseColorFactor(tidy([...look.color, 1]))
      .setEmissiveFactor(tidy([...look.emissive]))
      .setMetallicFactor(look.metalness)
      .setRoughnessFactor(look.roughness),
  );

  const extension = variants.length ? file.createExtension(KHRMaterialsVariants) : undefined;
  const variantOf = shared(({ name }) => extension.createVariant(name));
  const offerVariants = (primitive, look) => {
    const mappings = variants.flatMap((variant) =>
      variant.materials
        .filter(({ name }) => name === look.name)
        .map((other) => extension.createMapping().setMaterial(materialOf(other)).addVariant(variantOf(variant))),
    );
    if (!mappings.length) return;
    const list = extension.createMappingList();
    for (const mapping of mappings) list.addMapping(mapping);
    primitive.setExtension(extension.extensionName, list);
  };

  const meshOf = shared((geometry, look) => {
    const primitive = file.createPrimitive().setMaterial(materialOf(look));
    offerVariants(primitive, look);
    const Indices = geometry.attributes.position.count < 255 ? Uint8Array : Uint16Array;
    primitive.setIndices(accessor(new Indices(geometry.index.array), 1));
    for (const [name, { array, itemSize, normalized }] of Object.entries(geometry.attributes)) {
      primitive.setAttribute(semantics[name], accessor(tidy(array), itemSize).setNormalized(normalized));
    }
    return file.createMesh().addPrimitive(primitive);
  });

  const skinOf = shared(({ bones, boneInverses }) => {
    const matrices = new Float32Array(boneInverses.flatMap((matrix) => tidy(matrix.elements)));
    const skin = file.createSkin().setInverseBindMatrices(accessor(matrices, 16));
    for (const bone of bones) skin.addJoint(nodeOf(bone));
    return skin;
  });

  const rest = new Map();
  const nodeOf = shared((object) => file.createNode(object.name));
  const scene = file.createScene(root.name);
  file.getRoot().setDefaultScene(scene);
  for (const top of root.children) {
    top.traverse((object) => {
      const [translation, rotation, scale] = rest.set(object, transformOf(object)).get(object);
      const node = nodeOf(object).setTranslation(translation).setRotation(rotation).setScale(scale);
      if (object.geometry) node.setMesh(meshOf(object.geometry, object.material));
      if (object.skeleton) node.setSkin(skinOf(object.skeleton));
      (object === top ? scene : nodeOf(object.parent)).addChild(node);
    });
  }

  for (const { name, duration, steps, pose } of clips) {
    const animation = file.createAnimation(name);
    const times = accessor(new Float32Array(range(steps + 1, (step) => (duration * step) / steps)), 1);
    const frames = range(steps + 1, (step) => {
      pose(step / steps);
      return [...rest.keys()].map(transformOf);
    });
    [...rest].forEach(([object, transform], index) => {
      paths.forEach((path, slot) => {
        const keys = frames.map((frame) => frame[index][slot]);
        if (keys.every((key) => String(key) === String(transform[slot]))) return;
        const sampler = file.createAnimationSampler().setInput(times);
        sampler.setOutput(accessor(new Float32Array(keys.flat()), keys[0].length));
        const channel = file.createAnimationChannel().setSampler(sampler);
        animation.addSampler(sampler).addChannel(channel.setTargetNode(nodeOf(object)).setTargetPath(path));
      });
    });
  }
  return new NodeIO().registerExtensions([KHRMaterialsVariants]).writeBinary(file);
}
