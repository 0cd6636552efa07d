import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';

const read = (file: string) => readFileSync(createRequire(resolve('package.json')).resolve(file), 'utf8');

function replace(code: string, from: string, to: string): string {
  if (!code.includes(from)) throw new Error(`The Basis transcoder has changed: it no longer contains ${from}`);
  return code.replace(from, to);
}

/** Hides Node and CommonJS from an Emscripten script, so that no bundler downstream goes looking for `fs`. */
const toModule = (code: string, name: string) =>
  `${code
    .replace(/\btypeof (exports|module|define|process|__filename)\b/g, '"undefined"')
    .replace(/\brequire\("[\w:]+"\)/g, 'null')
    .replaceAll('module.exports', '({})._')};\nexport default ${name};`;

const modules: Record<string, () => string> = {
  'virtual:draco': () => toModule(read('draco3dgltf/draco_decoder_gltf_nodejs.js'), 'DracoDecoderModule'),
  'virtual:basis'() {
    let code = read('three/examples/jsm/libs/basis/basis_transcoder.js');
    code = replace(
      code,
      'newFunc(Function,args)(...closureArgs)',
      'callIntoWasm(argTypes,isClassMethodFunc,cppInvokerFunc,cppTargetFunc,runDestructors)',
    );
    code = replace(
      code,
      'newFunc(Function,params)(...args)',
      'callOutOfWasm(types,retType,kind===1,emval_returnValue)',
    );
    const bindings = JSON.stringify(normalizePath(resolve('src/loaders/decoders/bindings.ts')));
    return `import { callIntoWasm, callOutOfWasm } from ${bindings};\n${toModule(code, 'BASIS')}`;
  },
};

const scripts = (): Plugin => ({
  name: 'decoder-scripts',
  resolveId: (id) => (Object.hasOwn(modules, id) ? `\0${id}` : undefined),
  load: (id) => (id.startsWith('\0virtual:') ? modules[id.slice(1)]?.() : undefined),
});

/** Serves the Draco and Basis packages' scripts as ES modules that compile no JavaScript at run time. */
export const decodersPlugin = (): Plugin => ({
  ...scripts(),
  config: () => ({ worker: { format: 'es', plugins: () => [scripts()] } }),
});
