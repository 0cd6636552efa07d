const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** Ends a run with one line of totals. A file that failed outside any test counts as one failure. */
export const totalsReporter = () => ({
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
