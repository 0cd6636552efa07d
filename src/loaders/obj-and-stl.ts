// STL and OBJ share most of their code. As one chunk, neither has to wait for a second request.
export { readObj } from './obj/read-obj.ts';
export { readStl } from './stl/read-stl.ts';
