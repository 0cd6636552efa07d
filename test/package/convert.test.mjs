// `effect-scene convert`, run from dist/ as a user runs it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { getBounds, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { decode, encode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { MeshoptDecoder } from 'meshoptimizer';
import { Step, table } from '../convert/step-file.js';
import { model, object, threeMf, wall } from '../load/3mf-file.js';
import { binaryStl, concat, Gltf, glb, SQUARE_TRIANGLES } from '../load/files.js';
import { ply, plySquare } from '../load/ply-file.js';
import { dist, env, install, pack, root, scratch, writeFiles } from './support.mjs';

await MeshoptDecoder.ready;
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
const rounded = (values, digits = 5) => Array.from(values, (value) => Number(value.toFixed(digits)) + 0);
const cli = (cwd, ...args) => spawnSync('node', [join(dist, 'cli/main.js'), ...args], { cwd, env, encoding: 'utf8' });

/** The validator does not unpack meshopt, so it is also shown the file without it. */
async function assertValid(bytes) {
  const plain = await io.readBinary(bytes);
  plain.disposeExtension('EXT_meshopt_compression');
  for (const file of [bytes, await io.writeBinary(plain)]) {
    const { issues } = await validateBytes(new Uint8Array(file));
    assert.deepEqual(
      issues.messages.filter(({ severity }) => severity === 0),
      [],
    );
  }
}

/** Converts the first of `files`. */
async function convert(files, ...args) {
  const folder = scratch(files);
  const { status, stdout, stderr } = cli(folder, 'convert', Object.keys(files)[0], '-o', 'out.glb', ...args);
  assert.equal(status, 0, stderr);
  const bytes = readFileSync(join(folder, 'out.glb'));
  await assertValid(bytes);
  const file = (await io.readBinary(bytes)).getRoot();
  assert(file.listExtensionsRequired().some(({ extensionName }) => extensionName === 'EXT_meshopt_compression'));
  const [scene] = file.listScenes();
  const { min, max } = getBounds(scene);
  const primitives = file.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  return { file, scene, primitives, box: rounded([...min, ...max]), stdout, stderr };
}

const treeOf = (parent) =>
  parent.listChildren().map((node) => (node.getMesh() ? node.getName() : { [node.getName()]: treeOf(node) }));
const colorsOf = (mesh) =>
  mesh
    .listPrimitives()
    .map((each) => rounded(each.getMaterial().getBaseColorFactor(), 2).join(' '))
    .sort();

test('STEP keeps its tree, names and colours, in metres with y up, and stores a part once', async () => {
  const { file, scene, box, stdout, stderr } = await convert({ 'table.step': table() });
  const post = ['Peg', 'Hütchen'];
  assert.deepEqual(treeOf(scene), [{ Table: ['Plate:1', { 'Post, left': post }, { 'Post, right': post }] }]);
  assert.deepEqual(box, [0, 0, -0.04, 0.1, 0.035, 0]);
  assert.deepEqual(
    file.listMeshes().map((mesh) => [mesh.getName(), ...colorsOf(mesh)]),
    [
      ['Plate', '1 0 0 1'],
      ['Peg', '0 0 0.21 1'],
      ['Hütchen', '0.64 0.64 0.64 1'],
    ],
  );
  assert(file.listMaterials().every((material) => material.getMetallicFactor() === 0));
  assert.match(stdout, /5 parts, 84 triangles[^]*z up.*100 wide, 35 high and 40 deep, in mm/);
  assert.match(stderr, /\d+% Meshing/);
});

test("STEP's unit is the file's, and its up axis that of its program or of --up", async () => {
  const inches = `\ufeff${table({ unit: 'inch', program: 'SolidWorks 2024' }).replaceAll('\n', '\r\n')}`;
  assert.deepEqual(rounded((await convert({ download: inches })).box, 4), [0, 0, 0, 2.54, 1.016, 0.889]);
  const turned = await convert({ 'a.stp': table({ unit: 'm' }) }, '--up', 'y', '--unit', 'cm', '-q');
  assert.deepEqual([turned.box, turned.stdout], [[0, 0, 0, 100, 40, 35], '']);
  assert.match(turned.stderr, /^Warning: --unit is ignored/);
});

test('the bodies of a lone STEP part become parts, with their names and colours', async () => {
  const file = new Step();
  const lid = file.box([0, 0, 2], [5, 5, 3], { name: "Bob''s lid \\X2\\84CB\\X0\\", color: [1, 0, 0], top: [0, 1, 0] });
  file.product('Case', [file.box([0, 0, 0], [5, 5, 1], { color: [0, 0, 1] }), lid]);
  const converted = await convert({ 'a.step': file.text() });
  assert.deepEqual(treeOf(converted.scene), [{ Case: ['Body 1', "Bob's lid 蓋"] }]);
  assert.deepEqual(converted.file.listMeshes().map(colorsOf), [['0 0 1 1'], ['0 1 0 1', '1 0 0 1']]);
  assert.deepEqual(converted.box, [0, 0, -0.005, 0.005, 0.003, 0]);
});

test("so do an assembly's own bodies, beside its components", async () => {
  const file = new Step();
  const peg = file.product('Peg', [file.box([0, 0, 0], [1, 1, 5])]);
  const bodies = [file.box([0, 0, -1], [9, 9, 0], { name: 'Floor' }), file.box([0, 0, 5], [9, 9, 6], { name: 'Roof' })];
  file.product('Design', bodies, [[peg, 'Peg:1', [0, 0, 0]]]);
  assert.deepEqual(treeOf((await convert({ 'a.step': file.text() })).scene), [{ Design: ['Peg:1', 'Floor', 'Roof'] }]);
});

test('a curved surface is followed as closely whatever its size', async () => {
  for (const radius of [0.5, 5000]) {
    const file = new Step();
    file.product('Ball', [file.ball(radius)]);
    const [ball] = (await convert({ 'a.step': file.text() })).primitives;
    const corners = Array.from(ball.getIndices().getArray(), (index) =>
      ball.getAttribute('POSITION').getElement(index, []),
    );
    assert(corners.length < 30_000, `${corners.length} corners`);
    for (let at = 0; at < corners.length; at += 3) {
      const middle = [0, 1, 2].map((axis) => (corners[at][axis] + corners[at + 1][axis] + corners[at + 2][axis]) / 3);
      assert(Math.abs((Math.hypot(...middle) * 1000) / radius - 1) < 0.01);
    }
  }
});

test('STL is taken as millimetres with z up unless told otherwise, and its corners are shared', async () => {
  const files = { 'a.stl': concat(binaryStl(SQUARE_TRIANGLES)) };
  const { box, primitives } = await convert(files);
  assert.deepEqual([box, primitives[0].getAttribute('POSITION').getCount()], [[-0.001, 0, -0.001, 0.001, 0, 0.001], 4]);
  assert.deepEqual((await convert(files, '--unit', 'in', '--up', 'Y')).box, [-0.0254, -0.0254, 0, 0.0254, 0.0254, 0]);
});

test('3MF stands upright, and PLY keeps its further numbers', async () => {
  const printed = await convert({
    'a.3mf': threeMf(model(object(wall(), 'name="Wall"'), undefined, 'unit="centimeter"')),
  });
  assert.deepEqual([printed.box, treeOf(printed.scene)], [[-0.01, -0.01, 0, 0.01, 0.01, 0], ['Wall']]);
  const [scan] = (await convert({ 'a.ply': ply(plySquare('float temperature', (x) => [x * 20])) })).primitives;
  const xs = scan
    .getAttribute('POSITION')
    .getArray()
    .filter((_, at) => at % 3 === 0);
  assert.deepEqual(
    scan.getAttribute('_TEMPERATURE').getArray(),
    xs.map((x) => x * 20),
  );
});

const png = (channels, ...data) =>
  encode({ width: data.length / channels, height: 1, channels, data: Uint8Array.from(data) });

test("OBJ brings its textures, with a mask as the base's alpha", async () => {
  const { file, stderr } = await convert({
    'a.obj': 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl leaf\nf 1/1 2/1 3/1',
    'a.mtl': 'newmtl leaf\nmap_Kd C:\\art\\base.png\nmap_d mask.png\nmap_Ke absent.png',
    'base.png': png(3, 10, 20, 30, 40, 50, 60),
    'mask.png': png(1, 255, 7),
  });
  const [leaf] = file.listMaterials();
  assert.deepEqual([...decode(leaf.getBaseColorTexture().getImage()).data], [10, 20, 30, 255, 40, 50, 60, 7]);
  assert.match(stderr, /Warning: Texture left out: "absent.png" could not be read \(no such file/);
});

test('glTF is packed into one file, and a clip still plays in the new frame', async () => {
  const gltf = new Gltf();
  const node = gltf.square({ material: { pbrMetallicRoughness: { baseColorTexture: gltf.texture('art/a%20b.png') } } });
  gltf.json.accessors[0] = { ...gltf.json.accessors[0], min: [-1, -1, 0], max: [1, 1, 0] };
  gltf.animate(node, 'scale', [0, 1], gltf.accessor([1, 1, 1, 2, 2, 2], 'VEC3'));
  const image = png(3, 1, 2, 3);
  const { file, box } = await convert(
    { 'a.gltf': gltf.text('a.bin'), 'a.bin': gltf.bin, 'art/a b.png': image },
    '--unit',
    'cm',
  );
  assert.deepEqual([box, [...file.listTextures()[0].getImage()]], [[-0.01, -0.01, 0, 0.01, 0.01, 0], [...image]]);
  assert.deepEqual(file.listAnimations()[0].listChannels()[0].getTargetNode().getScale(), [1, 1, 1]);
});

test('Draco is unpacked', async () => {
  const writer = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  writer.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const square = await writer.readBinary(concat(glb()));
  square.createExtension(KHRDracoMeshCompression).setRequired(true);
  assert.deepEqual((await convert({ 'a.glb': await writer.writeBinary(square) })).box, [-1, -1, 0, 1, 1, 0]);
});

test('a failure is one plain message and a failing exit code, and leaves every file as it was', () => {
  const bomb = new Step();
  let nested = bomb.product('Box', [bomb.box([0, 0, 0], [1, 1, 1])]);
  for (let level = 0; level < 18; level++)
    nested = bomb.product(
      'Twice',
      [],
      [0, 1].map((x) => [nested, '', [x, 0, 0]]),
    );
  const empty = new Step();
  empty.product('Nothing');
  const leak = new Gltf();
  leak.square();
  const files = {
    'a.glb': concat(glb()),
    'old.glb': 'before',
    'cut.step': table().slice(0, 3000),
    'typo.step': table().replace('#40=', '#40=((('),
    'bomb.step': bomb.text(),
    'empty.step': empty.text(),
    'a.fbx': 'Kaydara FBX',
    'bad.gltf': '{"asset":',
    'in/leak.gltf': leak.text('../cut.step'),
  };
  const folder = scratch(files);
  linkSync(join(folder, 'a.glb'), join(folder, 'link.glb'));
  const before = readdirSync(folder);
  for (const [args, status, message] of [
    ['a.glb', 2, /would overwrite the input/],
    ['a.glb -o link.glb', 2, /would overwrite the input/],
    ['a.glb -o a.stl', 2, /must end in \.glb/],
    ['a.glb b.glb', 2, /put -o before the output/],
    ['a.glb --up x', 2, /--up takes one of y, z/],
    ['a.glb --fast', 2, /Unknown option '--fast'/],
    ['absent.step', 1, /^Could not read absent.step: no such file or directory\.\n$/],
    ['a.glb -o absent/b.glb', 1, /Could not write absent.b.glb: no such file/],
    ['cut.step -o old.glb', 1, /Could not convert cut.step: it is cut off/],
    ['typo.step -o old.glb', 1, /it has syntax errors/],
    ['bomb.step -o old.glb', 1, /parts, over the limit of 200,000/],
    ['empty.step -o old.glb', 1, /no solids or surfaces/],
    ['a.fbx -o old.glb', 1, /format is FBX, which is not supported/],
    ['bad.gltf', 1, /not valid glTF/],
    ['in/leak.gltf', 1, /outside the model's folder/],
  ]) {
    const result = cli(folder, 'convert', '-q', ...args.split(' '));
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr, /^\s+at /m);
    assert.equal(result.status, status, args);
  }
  assert.deepEqual(readdirSync(folder), before);
  for (const [name, content] of Object.entries(files))
    assert(readFileSync(join(folder, name)).equals(Buffer.from(content)));
});

test('it has help', () => {
  assert.match(cli(root, '--help').stdout, /convert +Turn a STEP/);
  assert.match(cli(root, 'convert', '-h').stdout, /--output FILE/);
  assert.equal(cli(root, 'conver').status, 2);
});

test('an install has no Open CASCADE, and the command that it then prints makes STEP work', async () => {
  const project = scratch({ 'package.json': '{}' });
  await install(project, await pack());
  writeFiles(project, { 'table.step': table(), 'a.ply': ply(plySquare()) });
  const npx = (file) =>
    spawnSync('npx', ['--no-install', 'effect-scene', 'convert', file], { cwd: project, env, encoding: 'utf8' });
  assert.equal(npx('a.ply').status, 0);
  const { status, stderr } = npx('table.step');
  assert.equal(status, 1);
  await install(project, ...stderr.match(/npm install (.*)/)[1].split(' '));
  assert.equal(npx('table.step').status, 0);
  await assertValid(readFileSync(join(project, 'table.glb')));
});
