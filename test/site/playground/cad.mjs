// Files from CAD programs and slicers.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { table } from '../../convert/step-file.js';
import { mesh, model, object, threeMf } from '../../load/3mf-file.js';
import { scratch } from '../../package/support.mjs';
import { BOX, playground } from './page.mjs';

test('a STEP file is converted with progress, can be cancelled, and is published as a GLB', async () => {
  const folder = scratch({ 'Table.STEP': table(), 'cut.stp': table().slice(0, 2000) });
  const { page, scene, drop, tells, text, save, problems } = await playground();
  // Cancel is pressed as soon as it shows, however quick the machine is.
  const cancelled = page.waitForFunction(
    () => (
      document.querySelector('.pg-notice:has(progress) .pg-button')?.click(),
      notices.at(-1)?.startsWith('Cancelled')
    ),
    { polling: 'mutation' },
  );
  await drop(join(folder, 'Table.STEP'));
  await cancelled;
  await drop(join(folder, 'cut.stp'));
  await tells('Could not convert cut.stp');
  assert.equal(await text(), BOX);

  await drop(join(folder, 'Table.STEP'));
  await tells('Converting Table.STEP');
  await tells('Opened Table.glb');
  assert.equal(await (await scene()).$eval('effect-mesh', (mesh) => mesh.partTree.length), 1);
  assert.equal(await problems(), '');
  const files = Object.keys(unzipSync(await save('Download')));
  assert(files.includes('Table.glb') && !files.some((path) => /step$|occt/i.test(path)), files.join());
});

test('drafted steps take the place of the old ones, as one step of Undo', async () => {
  const { page, scene, drop, tells, text, press, problems, shows } = await playground();
  await drop(join(scratch({ 'Table.stp': table() }), 'Table.stp'));
  await tells('Opened Table.glb');
  await shows('.pg-steps', 'Draft the steps');
  await press('+ Add a step');
  await page.keyboard.type('Mine');
  await scene();
  const before = await text();
  await press('Draft the steps');
  await tells('Undo brings back the steps');
  await scene();
  const after = await text();
  assert(after.match(/<effect-step adds=/g).length > 1 && !after.includes('Mine'), after);
  assert.equal(await problems(), '');
  await press('Undo');
  assert.equal(await text(), before);
});

test('3MF and PLY files open', async () => {
  const corners = ['0 0 0', '1 0 0', '0 1 1'];
  const properties = [...'xyz'].map((axis) => `property float ${axis}`);
  const header = ['ply', 'format ascii 1.0', 'element vertex 3', ...properties, 'element face 1'];
  const files = {
    'scan.ply': [...header, 'property list uchar int vertex_indices', 'end_header', ...corners, '3 0 1 2\n'].join('\n'),
    'print.3mf': threeMf(
      model(
        object(
          mesh(
            corners.map((corner) => corner.split(' ')),
            [[0, 1, 2]],
          ),
        ),
      ),
    ),
  };
  const { scene, drop, tells, problems } = await playground();
  for (const name of Object.keys(files)) {
    await drop(join(scratch(files), name));
    await tells(`Opened ${name}.`);
    assert.deepEqual(
      [await (await scene()).$eval('effect-mesh', (mesh) => mesh.partTree.length), await problems()],
      [1, ''],
    );
  }
});
