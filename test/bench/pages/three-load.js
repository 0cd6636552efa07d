import { Mesh, MeshStandardMaterial, WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

export const plainMaterial = (color = 'white') => new MeshStandardMaterial({ color, roughness: 0.5 });

/** Resolves to `{ scene, animations }` for any format. */
export async function load(url, renderer) {
  if (/\.stl$/i.test(url)) {
    return { scene: new Mesh(await new STLLoader().loadAsync(url), plainMaterial()), animations: [] };
  }
  if (/\.ply$/i.test(url)) {
    return { scene: new Mesh(await new PLYLoader().loadAsync(url), plainMaterial()), animations: [] };
  }
  if (/\.3mf$/i.test(url)) return { scene: await new ThreeMFLoader().loadAsync(url), animations: [] };
  if (/\.obj$/i.test(url)) {
    const scene = await new OBJLoader().loadAsync(url);
    for (const mesh of scene.children) mesh.material = plainMaterial();
    return { scene, animations: [] };
  }
  return new GLTFLoader()
    .setDRACOLoader(new DRACOLoader().setDecoderPath('/decoders/draco/'))
    .setKTX2Loader(
      new KTX2Loader().setTranscoderPath('/decoders/basis/').detectSupport(renderer ?? new WebGLRenderer()),
    )
    .setMeshoptDecoder(MeshoptDecoder)
    .loadAsync(url);
}
