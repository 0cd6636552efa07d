// For a git URL, npm installs every development dependency and builds the package itself.
import { cpSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertInstalls } from '../package/installed.mjs';
import { root, run, scratch } from '../package/support.mjs';

test('installed from a git URL, it imports in Node and draws the first example', async (t) => {
  // A repository of its own, so that uncommitted work is tested too.
  const repository = scratch();
  // The site may be building meanwhile, and its temporary files come and go.
  const unwanted = /(^|[\\/])(\.git|node_modules|dist|\.?cache|\.kit|\.temp)$|\.timestamp-/;
  const filter = (path) => !unwanted.test(relative(root, path));
  cpSync(root, repository, { recursive: true, filter });
  const git = (...args) => run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'Test');
  await assertInstalls(t, `git+${pathToFileURL(repository).href}`);
});
