// A three.js scene set up as its manual advises, to look like ours: antialiased, studio-lit and tone-mapped.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { FOV } from './work.js';

/** `lamps` lights it with two plain lights: quicker to start, but metals have nothing to reflect. */
export function createStage(canvas, distance, lamps) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.setSize(innerWidth, innerHeight, false);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const scene = new THREE.Scene();
  if (lamps) {
    const sun = new THREE.DirectionalLight(0xffffff, 2);
    sun.position.set(-1, 1, 1);
    scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x444444, 1.5));
  } else {
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
  }
  const camera = new THREE.PerspectiveCamera(FOV, innerWidth / innerHeight, 0.1, 20);
  camera.position.z = distance;
  return { renderer, scene, camera, render: () => renderer.render(scene, camera) };
}

/** Centres an object and gives it a longest side of `size`, inside a group that can be placed. */
export function sized(object, size) {
  object.updateMatrixWorld();
  const box = new THREE.Box3().setFromObject(object);
  const group = new THREE.Group().add(object);
  object.position.sub(box.getCenter(new THREE.Vector3()));
  group.scale.setScalar(size / Math.max(...box.getSize(new THREE.Vector3())));
  return group;
}

/** A model viewer. The download starts first, so that it runs while the stage is made. */
export async function view(load) {
  const canvas = document.querySelector('canvas');
  const loading = load(canvas.dataset.model);
  const { scene, camera, render } = createStage(canvas, 2.5, 'lamps' in canvas.dataset);
  new OrbitControls(camera, canvas).addEventListener('change', render);
  scene.add(sized((await loading).scene, 1));
  render();
}
