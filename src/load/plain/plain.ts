// STL and OBJ share most of their code. As one chunk, neither has to wait for a second request.
export { readObj } from './read-obj.ts';
export { readStl } from './read-stl.ts';
