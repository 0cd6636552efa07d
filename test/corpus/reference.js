// Draws a model with three.js: unlit, or on a page with ?lit, by an environment.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

export const SIDE = 256;
export const FOV = 30;
export const ENVIRONMENT = location.search === '?lit' && '/environment.hdr';
/** What effect-scene gives a file that has no material, in linear light. */
const GREY = new THREE.Color(0.64, 0.64, 0.64);

const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true });
renderer.setSize(SIDE, SIDE);
if (ENVIRONMENT) renderer.toneMapping = THREE.NeutralToneMapping;
const environment =
  ENVIRONMENT &&
  new HDRLoader()
    .loadAsync(ENVIRONMENT)
    .then((map) => Object.assign(map, { mapping: THREE.EquirectangularReflectionMapping }));
const gltfLoader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/three/examples/jsm/libs/draco/gltf/'))
  .setKTX2Loader(new KTX2Loader().setTranscoderPath('/three/examples/jsm/libs/basis/').detectSupport(renderer));

async function loadObj(url, notes) {
  const read = async (url) => (await fetch(url)).text();
  const text = await read(url);
  const manager = new THREE.LoadingManager();
  const loader = new OBJLoader();
  const name = /^mtllib\s+(.*\S)/m.exec(text)?.[1];
  const library = name ? await read(new URL(name, url)) : '';
  if (/^\w+\t/m.test(library)) notes.add('three.js misreads tabs in MTL files; they are spaces here');
  const materials = library && new MTLLoader(manager).parse(library.replaceAll('\t', ' '), new URL('.', url).href);
  let texturesLoaded = Promise.resolve();
  manager.onStart = () => (texturesLoaded = new Promise((resolve) => (manager.onLoad = resolve)));
  const scene = (materials ? loader.setMaterials(materials) : loader).parse(text);
  await texturesLoaded;
  scene.traverse(({ material = [] }) => {
    for (const each of [material].flat()) {
      each.side = THREE.DoubleSide;
      if (!materials.materialsInfo?.[each.name] && !each.vertexColors) each.color = GREY;
      if (each.opacity) continue;
      notes.add('three.js reads MeshLab\'s "Tr 1" as invisible; drawn opaque here');
      each.opacity = 1;
    }
  });
  return { scene, animations: [] };
}

async function loadStl(url) {
  const geometry = await new STLLoader().loadAsync(url);
  const look = geometry.hasColors ? { vertexColors: true } : { color: GREY };
  return {
    scene: new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({ ...look, side: THREE.DoubleSide })),
    animations: [],
  };
}

/** OBJ and STL files have no physical materials of their own. */
function restyle(material) {
  const { color, map, opacity, transparent, alphaTest, side, vertexColors, depthWrite, shininess } = material;
  const look = { color, map, opacity, transparent, alphaTest, side, vertexColors, depthWrite };
  if (!ENVIRONMENT) return new THREE.MeshBasicMaterial(look);
  if (!material.isMeshPhongMaterial) return material;
  return new THREE.MeshStandardMaterial({ ...look, roughness: (2 / (shininess + 2)) ** 0.25 });
}

export async function loadReference(url) {
  const notes = new Set();
  const load = { obj: loadObj, stl: loadStl }[url.slice(-3).toLowerCase()] ?? ((url) => gltfLoader.loadAsync(url));
  const { scene: model, animations, parser, userData } = await load(url, notes);
  const scene = Object.assign(new THREE.Scene().add(model), { environment: (await environment) || null });
  let isThin = true;
  scene.traverse((object) => {
    object.frustumCulled = false;
    if (object.isPoints) Object.assign(object.material, { size: 1, sizeAttenuation: false });
    if (ENVIRONMENT && object.material && (!object.isMesh || object.material.isMeshBasicMaterial)) {
      notes.add('three.js tone-maps unlit materials; switched off here');
      for (const material of [object.material].flat()) material.toneMapped = false;
    }
    if (!object.isMesh) return;
    isThin = false;
    object.material = Array.isArray(object.material) ? object.material.map(restyle) : restyle(object.material);
  });

  // three.js leaves variants to its users.
  const variants = userData?.gltfExtensions?.KHR_materials_variants?.variants.map(({ name }) => name);
  async function wear(variant) {
    for (const mesh of scene.getObjectsByProperty('isMesh', true)) {
      const mappings = mesh.userData.gltfExtensions?.KHR_materials_variants?.mappings;
      const mapping = mappings?.find((each) => each.variants.includes(variants.indexOf(variant)));
      mesh.userData.own ??= mesh.material;
      mesh.material = mapping ? await parser.getDependency('material', mapping.material) : mesh.userData.own;
      parser.assignFinalMaterial(mesh);
      mesh.material = restyle(mesh.material);
    }
  }

  const mixer = new THREE.AnimationMixer(scene);
  /** Draws it at rest or at a moment of a clip, from a camera that frames it there. */
  function draw(clip, time) {
    mixer.stopAllAction();
    if (clip) {
      mixer.clipAction(clip).play();
      mixer.setTime(time);
    }
    scene.updateMatrixWorld(true);
    const { center, radius } = new THREE.Box3().setFromObject(scene, true).getBoundingSphere(new THREE.Sphere());
    const distance = radius / Math.sin((FOV / 360) * Math.PI);
    const camera = new THREE.PerspectiveCamera(FOV, 1, distance - radius * 1.5, distance + radius * 1.5);
    camera.position.set(0.55, 0.4, 1).setLength(distance).add(center);
    camera.lookAt(center);
    renderer.render(scene, camera);
    return { canvas: renderer.domElement, position: camera.position.toArray(), target: center.toArray() };
  }

  const dispose = () =>
    scene.traverse(({ geometry, material = [] }) => {
      for (const each of [geometry, ...[material].flat().flatMap((one) => [one, one.map])]) each?.dispose();
    });
  return { clips: animations, isThin, notes: [...notes], variants, wear, draw, dispose };
}
