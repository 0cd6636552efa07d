// Skips a test, rather than failing it, when it sends a command that this browser's driver doesn't have.
const { prototype } = globalThis.Mocha.Runnable;
const { run } = prototype;

prototype.run = function (done) {
  return run.call(this, (error) => {
    if (!/The driver lacks/.test(error?.message)) return done(error);
    // Tidying up after a skipped test has nothing to undo.
    if (!this.title.startsWith('"after')) this.pending = true;
    done();
  });
};
