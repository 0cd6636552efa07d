// From a click or a call on a scene at rest, until its result: on a product, and on an assembly.
import { OURS, VIEWER } from './names.mjs';
import { LONGEST, NO_FREEZE } from './states.mjs';

const REQUESTS = {
  choose: 'a choice by checkbox, until its first frame',
  picture: 'a picture of another step with labels, 1600 × 1200',
  video: 'a 2 s video at 640 × 360',
  quickLook: 'the file for Quick Look',
};

async function sample(tab) {
  const figures = {};
  for (const name of await tab.page.evaluate('Object.keys(actions)')) {
    if (!REQUESTS[name]) continue;
    const { time, longest } = await tab.ask('watch', name);
    Object.assign(figures, { [name]: time, [`${name} task`]: longest });
    await tab.ask('watch', 'settle');
  }
  return figures;
}

export async function requests(bench) {
  const { lab } = bench;
  const subjects = lab.given
    ? { 'the model': lab.given }
    : { 'a product': lab.kind('product'), 'an assembly': lab.assembly().model };
  for (const [subject, model] of Object.entries(subjects)) {
    const contenders = { [OURS]: ['ours', 'requests', { model }], [VIEWER]: ['viewer', 'requests', { model }] };
    const figures = await bench.compareFresh(contenders, sample);
    for (const [name, label] of Object.entries(REQUESTS)) {
      bench.line(`${subject}, ${label}`, 'ms', figures[name]);
      bench.line(`… ${LONGEST}`, 'ms', figures[`${name} task`], NO_FREEZE);
    }
  }
}
