import { relative } from 'node:path';

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

const SLOW_MILLISECONDS = 4000;

/** Names each file as it ends, with its slow tests, and closes with the totals. A file that failed outside any test counts as one failure. */
export const totalsReporter = () => ({
  reportTestFileResults({ logger, testFile, sessionsForTestFile: [{ passed, testResults }] }) {
    const seconds = testsIn(testResults).reduce((sum, { duration = 0 }) => sum + duration / 1000, 0);
    logger.log(`${passed ? 'ok' : 'FAILED'} ${relative('.', testFile)} (${seconds.toFixed(1)} s)`);
    for (const { name, duration } of testsIn(testResults))
      if (duration > SLOW_MILLISECONDS) logger.log(`   ${(duration / 1000).toFixed(1)} s: ${name}`);
  },
  stop({ sessions }) {
    const totals = { passed: 0, failed: 0, skipped: 0 };
    for (const session of sessions) {
      const outcomes = testsIn(session.testResults).map((test) =>
        test.passed ? 'passed' : test.skipped ? 'skipped' : 'failed',
      );
      if (!session.passed && !outcomes.includes('failed')) outcomes.push('failed');
      for (const outcome of outcomes) totals[outcome]++;
    }
    const skipped = totals.skipped ? `, ${totals.skipped} skipped` : '';
    process.on('exit', () => console.log(`${totals.passed} passed, ${totals.failed} failed${skipped}`));
  },
});
