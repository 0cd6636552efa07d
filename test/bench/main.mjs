// The runner, as bundled into a packed folder. Progress goes to stderr and the table to stdout.
import { writeFileSync } from 'node:fs';
import { within } from './bench.mjs';
import { Lab } from './lab.mjs';
import { readOptions } from './options.mjs';
import { judge, tableHead, tableLine } from './report.mjs';
import { rows } from './rows/index.mjs';

const options = readOptions();
const lab = await Lab.open(`${import.meta.dirname}/site`, options);
// Puppeteer would only close its browsers, and the next row would start another.
process.on('SIGTERM', () => process.exit(143));

async function runRow(name) {
  const bench = lab.bench();
  await within(options.timeout, rows[name](bench)).catch((error) => bench.failures.push(error.message));
  await bench.close();
  const failures = bench.failures.map((failure) => ({ failure }));
  return { lines: [...bench.lines.map(judge), ...failures], profiles: bench.profiles };
}

try {
  const setting = { ...(await lab.describe()), model: options.model ?? 'own models', runs: options.runs };
  const results = {};
  console.log(`${setting.browser} on ${setting.renderer}; ${setting.model}; medians of ${setting.runs}.`);
  console.log(`GPU time is by ${setting.gpuClock}. A ratio is the other's figure over ours.`);
  if (options.quick) console.log('A quick run: its figures mean little.');
  if (!options.profile) console.log(`\n${tableHead}`);
  for (const name of options.names) {
    const start = performance.now();
    const { lines, profiles } = await runRow(name);
    results[name] = { seconds: Math.round((performance.now() - start) / 100) / 10, lines };
    if (options.profile) console.log(`\n${tableHead}`);
    for (const line of lines) console.log(tableLine(name, line));
    console.error(`${name} took ${results[name].seconds} s`);
    for (const profile of profiles) console.log(`\n${String(profile)}`);
    // After every row, so that a run that is cut off leaves what it has.
    if (options.json) writeFileSync(options.json, JSON.stringify({ ...setting, results }, null, 1));
  }
  const lines = Object.values(results).flatMap(({ lines }) => lines);
  const verdicts = lines.flatMap(({ targets = [] }) => targets);
  const failed = lines.filter(({ failure }) => failure).length;
  console.log(`\n${verdicts.filter(({ met }) => met).length} of ${verdicts.length} targets met; ${failed} failures.`);
  if (failed) process.exitCode = 1;
} finally {
  await lab.close();
}
