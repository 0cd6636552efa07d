// STL and OBJ share most of their code. As one chunk, neither has to wait for a second request.
import '../model/add-file-tools.ts';

export { readObj } from './obj/read-obj.ts';
export { readStl } from './stl/read-stl.ts';
