import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { view } from './three-stage.js';

view((url) => new GLTFLoader().loadAsync(url));
