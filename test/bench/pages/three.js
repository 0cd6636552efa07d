import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { addRim, xrayCopy } from './three-effects.js';
import { load, plainMaterial } from './three-load.js';
import { createStage, sized, view } from './three-stage.js';
import { add, bob, everyFrame, eyeAt, grid, GRID_DISTANCE, MIXED_SHAPES, nextFrame, range, WALL } from './work.js';

const geometries = {
  box: new THREE.BoxGeometry(),
  sphere: new THREE.SphereGeometry(0.5, 48, 24),
  cylinder: new THREE.CylinderGeometry(0.5, 0.5, 1, 48),
  cone: new THREE.ConeGeometry(0.5, 1, 48),
};

const stageAt = (distance) => createStage(add('canvas', 'full'), distance);

function sway({ camera, render }, step) {
  const distance = camera.position.z;
  render();
  everyFrame((seconds) => {
    step?.(seconds);
    camera.position.fromArray(eyeAt(seconds, distance));
    camera.lookAt(0, 0, 0);
    render();
  });
}

function shapeAt({ position, size, color }, shape = 'box') {
  const mesh = new THREE.Mesh(geometries[shape], plainMaterial(color));
  mesh.position.fromArray(position);
  mesh.scale.setScalar(size);
  return mesh;
}

const pointer = (x, y) => new THREE.Vector2((x / innerWidth) * 2 - 1, 1 - (y / innerHeight) * 2);

/** The start-up page, for a model that needs more than the glTF loader. */
export const start = () => view(load);

/** One canvas over the whole page, with a scissored viewport for each scene: a renderer each would lose contexts. */
export async function scenes({ model, count }) {
  const { renderer, scene, camera } = stageAt(2.5);
  renderer.domElement.style.position = 'fixed';
  renderer.setScissorTest(true);
  const { scene: original } = await load(model, renderer);
  const tiles = range(count, () => ({
    element: add('div', 'tile'),
    own: Object.assign(new THREE.Scene(), { environment: scene.environment }).add(sized(clone(original), 1)),
  }));
  camera.aspect = tiles[0].element.clientWidth / tiles[0].element.clientHeight;
  camera.updateProjectionMatrix();
  everyFrame((seconds) => {
    for (const { element, own } of tiles) {
      const { left, top, bottom, width, height } = element.getBoundingClientRect();
      if (top >= innerHeight) continue;
      renderer.setViewport(left, innerHeight - bottom, width, height);
      renderer.setScissor(left, innerHeight - bottom, width, height);
      own.children[0].rotation.y = seconds / 2;
      renderer.render(own, camera);
    }
  });
}

export function shapes({ count, mixed, moved = 0 }) {
  const stage = stageAt(GRID_DISTANCE);
  const places = grid(count);
  const meshes = places.map((place, at) => shapeAt(place, mixed && MIXED_SHAPES[at % MIXED_SHAPES.length]));
  for (const mesh of meshes) stage.scene.add(mesh);
  const move = (index, x, y, z) => meshes[index].position.set(x, y, z);
  sway(stage, (seconds) => bob(places, moved, seconds, move));
}

export function instanced({ count, moved = 0 }) {
  const stage = stageAt(GRID_DISTANCE);
  const places = grid(count);
  const mesh = new THREE.InstancedMesh(geometries.box, plainMaterial(), count);
  const matrix = new THREE.Matrix4();
  const move = (index, x, y, z) => {
    const { size } = places[index];
    mesh.setMatrixAt(index, matrix.makeScale(size, size, size).setPosition(x, y, z));
    mesh.instanceMatrix.needsUpdate = true;
  };
  places.forEach(({ position, color }, at) => {
    move(at, ...position);
    mesh.setColorAt(at, new THREE.Color(color));
  });
  stage.scene.add(mesh);
  sway(stage, (seconds) => bob(places, moved, seconds, move));
}

export async function crowd({ model, count, apart }) {
  const stage = stageAt(GRID_DISTANCE);
  const { scene: original, animations } = await load(model, stage.renderer);
  const wall = shapeAt({ ...WALL, size: 1 });
  wall.scale.fromArray(WALL.scale);
  stage.scene.add(wall);
  addRim(original, { value: 1 });
  const mixers = grid(count).map(({ position, size }, at) => {
    const character = xrayCopy(original, apart ? 2 * at + 1 : 1);
    const group = sized(character, size);
    group.position.fromArray(position);
    stage.scene.add(group);
    const mixer = Object.assign(new THREE.AnimationMixer(character), { timeScale: 1 + at / 100 });
    if (animations.length) mixer.clipAction(animations[0]).play();
    return mixer;
  });
  sway(stage, () => mixers.forEach((mixer) => mixer.update(1 / 60)));
}

export async function plain({ model, distance }) {
  const stage = stageAt(distance);
  const object = model ? (await load(model, stage.renderer)).scene : new THREE.Mesh(geometries.sphere, plainMaterial());
  stage.scene.add(sized(object, 1));
  sway(stage);
}

export async function hover({ model }) {
  const { renderer, scene, camera, render } = stageAt(2.5);
  const rim = { value: 0 };
  scene.add(sized((await load(model, renderer)).scene, 1));
  addRim(scene, rim);
  render();
  const raycaster = new THREE.Raycaster();
  addEventListener('pointermove', ({ clientX, clientY }) => {
    raycaster.setFromCamera(pointer(clientX, clientY), camera);
    const lit = +(raycaster.intersectObject(scene).length > 0);
    if (lit !== rim.value) requestAnimationFrame(render);
    rim.value = lit;
  });
  return { settle: nextFrame, wasHit: () => !!rim.value };
}

export async function loading({ model, small }) {
  const { renderer, scene, render } = stageAt(2.5);
  scene.add(sized((await load(small, renderer)).scene, 1));
  render();
  return {
    async load() {
      scene.clear().add(sized((await load(model, renderer)).scene, 1));
      render();
    },
  };
}

export function calls({ count }) {
  const { renderer, scene, camera, render } = stageAt(GRID_DISTANCE);
  const places = grid(count);
  const drawing = (change) => () => (change(), nextFrame().then(render));
  const fill = () => {
    for (const { material } of scene.children) material.dispose();
    scene.clear().add(...places.map((place) => shapeAt(place)));
  };
  // It keeps the program alive when every other material is disposed of.
  renderer.compile(shapeAt(places[0]), camera, scene);
  fill();
  render();
  let shift = 0;
  const create = drawing(fill);
  const change = drawing(() => {
    shift++;
    scene.children.forEach(({ material }, at) => material.color.set(places[(at + shift) % count].color));
  });
  const raycaster = new THREE.Raycaster();
  return {
    createByMarkup: create,
    createByAttribute: create,
    createByProperty: create,
    changeByAttribute: change,
    changeByProperty: change,
    insertOne: drawing(() => scene.add(scene.children[0])),
    pick() {
      raycaster.setFromCamera(pointer(innerWidth / 2, innerHeight / 2), camera);
      raycaster.intersectObject(scene);
    },
    toBlob: () => (render(), new Promise((resolve) => renderer.domElement.toBlob(resolve))),
  };
}
