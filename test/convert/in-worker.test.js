import { expect } from '@open-wc/testing';
import { convertStep } from '../../src/convert/in-worker.ts';
import { draw, expectColor } from '../helpers.js';
import { blobUrl, failure, rounded } from '../load/support.js';
import { table } from './step-file.js';

describe('STEP in a worker', () => {
  it('gives a GLB that a scene shows, with progress on the way', async () => {
    const fractions = [];
    const onProgress = ({ fraction }) => fractions.push(fraction);
    const { glb, parts, size, warnings } = await convertStep(new Blob([table()]), { onProgress });
    expect([parts, rounded(size), warnings]).to.eql([5, [0.1, 0.035, 0.04], []]);
    expect(fractions.length).to.be.above(4);
    expect(fractions).to.eql(fractions.toSorted((a, b) => a - b));
    const picture = await draw(`<effect-mesh src="${blobUrl(glb)}" scale="10"></effect-mesh>`);
    expectColor(picture.at(0.5, 0.05), [255, 0, 0]);
    expectColor(picture.at(0.117, 0.2), [0, 0, 127.5]);
  });

  it('stops when it is cancelled', async () => {
    const cancel = new AbortController();
    const stages = [];
    const onProgress = ({ stage }) => (stages.push(stage), cancel.abort(new Error('Cancelled.')));
    expect(await failure(convertStep(new Blob([table()]), { signal: cancel.signal, onProgress }))).to.equal(
      'Cancelled.',
    );
    expect(stages).to.eql(['Loading Open CASCADE']);
  });

  it('names what is wrong with a file', async () => {
    expect(await failure(convertStep(new Blob([table().slice(0, 2000)])))).to.include('cut off');
    expect(await failure(convertStep(new Blob(['solid'])))).to.include('not a STEP file');
  });
});
