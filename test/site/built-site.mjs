// The site that `npm run test:site` builds once for all of its tests. It lies under a base path, as on most hosts.
import { join } from 'node:path';
import { root } from '../package/support.mjs';

export const BASE = '/some/path/';
export const built = join(root, '.cache/test-site');
