import { faultsIn } from './platform.mjs';

const faults = faultsIn();
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
