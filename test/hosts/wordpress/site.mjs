// Starts a fresh WordPress from Debian's packages, which are unpacked and not installed: PHP's own server on
// loopback, and MariaDB on a socket in the same scratch folder.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { run, scratch, writeFiles } from '../../package/support.mjs';
import { unpackDebian, unpackedEnv } from '../../tools/debian.mjs';
import { freePort } from '../../tools/serve.mjs';

const PACKAGES = [
  ...'wordpress wordpress-theme-twentytwentythree mariadb-server-core'.split(' '),
  // WordPress has links to these, so they must be unpacked beside it even where the system has them.
  ...'php-getid3 libjs-underscore libjs-cropper'.split(' '),
  '^php[0-9.]+-(cli|common|gd|mysql|opcache|xml)$',
];
const EXTENSIONS = 'mysqlnd mysqli ctype fileinfo gd iconv xml dom tokenizer'.split(' ');

export const PASSWORD = 'only-for-this-test';

const config = (url, dir) => `<?php
const DB_NAME = 'site', DB_USER = 'site', DB_PASSWORD = '', DB_HOST = 'localhost:${dir}/db.sock', DB_CHARSET = 'utf8mb4';
const WP_HOME = '${url}', WP_SITEURL = '${url}', FS_METHOD = 'direct', DISABLE_WP_CRON = true, WP_HTTP_BLOCK_EXTERNAL = true;
const WP_DEBUG = true, WP_DEBUG_DISPLAY = false, WP_DEBUG_LOG = '${dir}/php.log';
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

/** The site sends no mail and makes no request. */
const OFFLINE = `<?php
add_filter('pre_wp_mail', '__return_false');
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_option_show_avatars', '__return_zero');
remove_action('wp_head', 'print_emoji_detection_script', 7);`;

const INSTALL = `
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Workshop', 'admin', 'admin@example.invalid', false, '', '${PASSWORD}');
$author = wp_insert_user(['user_login' => 'author', 'user_pass' => '${PASSWORD}', 'role' => 'author']);
update_user_meta($author, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false, 'isPublishSidebarEnabled' => false]]);`;

async function until(server, isUp) {
  const signal = AbortSignal.timeout(120_000);
  while (!(await isUp())) {
    assert.equal(server.exitCode ?? server.signalCode, null, `${server.spawnfile} has ended`);
    await sleep(100, undefined, { signal });
  }
}

/** Returns the site's `url`; `php()`, which runs code inside WordPress; `log()`, PHP's complaints; and `stop()`. */
export async function startWordPress() {
  const root = unpackDebian('wordpress', PACKAGES);
  const env = { ...unpackedEnv(root), PHP_CLI_SERVER_WORKERS: '3' };
  const inRoot = (folder, pattern) =>
    join(
      root,
      folder,
      readdirSync(join(root, folder)).find((name) => pattern.test(name)),
    );
  const dir = scratch();
  const site = join(dir, 'site');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  // The two links that lead out of the packages, to Apache's settings and to certificates, are not needed.
  await run(dir, 'find', join(root, 'usr/share/wordpress'), '-type', 'l', '-lname', '/*', '-delete');
  await run(dir, 'cp', '-RL', join(root, 'usr/share/wordpress'), site);
  writeFiles(site, { 'wp-config.php': config(url, dir), 'wp-content/mu-plugins/offline.php': OFFLINE });

  const servers = [];
  // Each leads a process group, which PHP's workers are in too.
  const start = (program, args) =>
    servers[servers.push(spawn(program, args, { env, stdio: 'ignore', detached: true })) - 1];
  const running = () => servers.filter((server) => (server.exitCode ?? server.signalCode) === null);
  const kill = () => running().map((server) => (process.kill(-server.pid, 'SIGKILL'), once(server, 'exit')));
  process.prependListener('exit', kill);
  process.once('SIGINT', () => process.exit(1));

  // A folder is a database. With no accounts, MariaDB needs no other setting up.
  mkdirSync(join(dir, 'db/site'), { recursive: true });
  const database = start(join(root, 'usr/sbin/mariadbd'), [
    ...'--no-defaults --skip-networking --skip-grant-tables --skip-innodb --default-storage-engine=MyISAM'.split(' '),
    `--basedir=${root}/usr`,
    `--datadir=${dir}/db`,
    `--socket=${dir}/db.sock`,
    `--user=${userInfo().username}`,
  ]);
  await until(database, () => existsSync(join(dir, 'db.sock')));

  const program = inRoot('usr/bin', /^php\d/);
  const settings = [
    `extension_dir=${inRoot('usr/lib/php', /^\d{8}$/)}`,
    'zend_extension=opcache',
    ...EXTENSIONS.map((name) => `extension=${name}`),
  ];
  const options = ['-n', ...settings.flatMap((setting) => ['-d', setting])];
  const php = async (code, before = '') => {
    const script = `${before} require '${site}/wp-load.php'; ${code}`;
    return (await promisify(execFile)(program, [...options, '-r', script], { env })).stdout;
  };
  await php(INSTALL, 'const WP_INSTALLING = true;');
  const server = start(program, [...options, '-S', `127.0.0.1:${port}`, '-t', site]);
  await until(server, () => fetch(`${url}/readme.html`, { method: 'HEAD' }).catch(() => false));

  const log = () => (existsSync(join(dir, 'php.log')) ? readFileSync(join(dir, 'php.log'), 'utf8') : '');
  return { url, php, log, stop: () => Promise.all(kill()) };
}
