// X-ray and rim light, as they are written by hand.
import { GreaterDepth, MeshBasicMaterial } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

export function meshesOf(object) {
  const meshes = [];
  object.traverse((part) => part.isMesh && meshes.push(part));
  return meshes;
}

/** `strength` is a uniform. Unlit materials have no normal to light a rim by. */
export function addRim(object, strength) {
  for (const { material } of meshesOf(object)) {
    if (!material.isMeshStandardMaterial) continue;
    material.onBeforeCompile = (shader) => {
      shader.uniforms.rim = strength;
      const glow = 'gl_FragColor.rgb += rim * pow(1.0 - saturate(dot(normal, normalize(vViewPosition))), 3.0);';
      shader.fragmentShader = `uniform float rim;\n${shader.fragmentShader}`.replace(
        '#include <dithering_fragment>',
        `$&\n${glow}`,
      );
    };
  }
}

const hidden = new MeshBasicMaterial({ color: 'orange', depthFunc: GreaterDepth, depthWrite: false });

/** A copy with a pose of its own, which draws its hidden parts at `order` and the rest just after. */
export function xrayCopy(model, order) {
  const copy = clone(model);
  // Cloning gives each mesh a skeleton to update, where the original's meshes shared one.
  const skeletons = new Map();
  const originals = meshesOf(model);
  meshesOf(copy).forEach((mesh, at) => {
    const { skeleton } = originals[at];
    if (skeleton && !skeletons.has(skeleton)) skeletons.set(skeleton, mesh.skeleton);
    if (skeleton) mesh.skeleton = skeletons.get(skeleton);
    const twin = Object.assign(mesh.clone(false), { material: hidden, renderOrder: order, matrixAutoUpdate: false });
    twin.morphTargetInfluences = mesh.morphTargetInfluences;
    twin.matrix.identity();
    mesh.add(twin).renderOrder = order + 1;
  });
  return copy;
}
