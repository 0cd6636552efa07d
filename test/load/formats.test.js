import { expect } from '@open-wc/testing';
import { formatByName, identify, MODEL_FORMATS } from '../../src/loaders/formats.ts';
import { READERS } from '../../src/loaders/readers.ts';
import { binaryStl, concat, glb, Gltf, SQUARE_TRIANGLES } from './files.js';
import { load, loadUrl, serveFiles } from './support.js';

const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
/** The start and end of a zip with these files, and a long first one. */
const zip = (...names) =>
  `PK\x03\x04${'\0'.repeat(26)}${names[0]}${'\x01'.repeat(9000)}PK\x01\x02\0${names.join('\0')}`;
const errorOf = (loading) => loading.then(expect.fail, (error) => error);

describe('formats', () => {
  for (const [file, body, message] of [
    ['a.obj', '#VRML V2.0 utf8\n# made by KiCad\nShape {}', /is VRML.*export it as GLB/],
    ['download', '\xef\xbb\xbfISO-10303-21;\nHEADER;\n#1=X();', /is STEP.*effect-scene convert/],
    ['a.stpZ', zip('a.stp'), /compressed STEP.*unpack it, then convert/],
    ['download', zip('Document.xml', 'PartShape.brp'), /is FreeCAD.*as STEP/],
    ['download', zip('scene.usdc'), /is USDZ/],
    ['a.f3d', zip('Manifest.dat'), /is Fusion/],
    ['a.SLDPRT', '\x9c\x07\0\0', /is SolidWorks/],
    ['a.scad', '# cube(1);', /is OpenSCAD.*as STL/],
    ['download', `${' '.repeat(72)}S      1\n`, /is IGES/],
    ['download', '  0\r\nSECTION\r\n  2\r\nHEADER', /is DXF/],
    ['download', '<?xml version="1.0"?>\n<X3D profile="Full">', /is X3D/],
    ['report.docx', zip('[Content_Types].xml', 'word/document.xml'), /zip or other archive/],
    ['download', 'Access denied', /not a model in a format that is supported .*glTF/],
    ['a.step', '<!doctype html><p>Sign in', /HTML page/],
  ]) {
    it(`says ${message} of ${file}`, async () => {
      expect((await errorOf(load(bytesOf(body), file))).message).to.match(message);
    });
  }

  it('goes by the bytes, whatever the name or an STL header says', () => {
    const stl = concat(binaryStl(SQUARE_TRIANGLES));
    stl.set(bytesOf('#VRML V2.0 export'));
    expect(identify(stl, 'a.wrl').name).to.equal('STL');
    expect(identify(concat(glb()), 'a.sldprt').name).to.equal('glTF');
    expect(identify(bytesOf('v 0 0 0\n'), 'a.step').name).to.equal('OBJ');
  });

  it('has a reader or advice for each model format', () => {
    expect(MODEL_FORMATS.filter(({ advice }) => !advice).map(({ name }) => name)).to.have.members(Object.keys(READERS));
  });

  it('finds the extension in a path or a query', () => {
    const names = ['/a.STL?v=1.2', '/get.php?file=a.obj&x', 'https://a.max/b', 'data:,a.stl'];
    expect(names.map((name) => formatByName(name)?.name)).to.eql(['STL', 'OBJ', undefined, undefined]);
  });
});

describe('the kind of an error', () => {
  const { fetch } = window;
  afterEach(() => (window.fetch = fetch));
  const kindOf = async (loading) => (await errorOf(loading)).kind;
  const square = (change) => {
    const file = new Gltf();
    file.square();
    change?.(file.json);
    return file;
  };

  it('tells a bad file from a bad download', async () => {
    expect(await kindOf(load(glb().slice(0, -9)))).to.equal('invalid');
    expect(await kindOf(load('Kaydara FBX'))).to.equal('unsupported');
    expect(await kindOf(load(square((json) => (json.accessors[0].count = 4e9)).text()))).to.equal('limit');
    const url = await serveFiles({ 'a.glb': glb() });
    expect(await errorOf(loadUrl(`${url}x`))).to.include({ kind: 'http', status: 404 });
    window.fetch = () => Promise.reject(new TypeError('Failed'));
    expect(await kindOf(loadUrl(url))).to.equal('network');
  });

  it("is that of a model's missing buffer, in a worker too", async () => {
    for (const padding of [0, 400_000]) {
      const file = square((json) => (json.extras = 'x'.repeat(padding)));
      expect(await kindOf(load(file.text('absent.bin')))).to.equal('http');
    }
  });
});
