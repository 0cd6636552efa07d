// Checks what shipped code asks of the browser: nothing that the oldest ones lack, and WebGL only in src/gl.
import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import ts from 'typescript';
import { lacking } from './browser-floor.mjs';
import { heirsIn, platformUses } from './platform-uses.mjs';

const { browserslist } = JSON.parse(readFileSync('package.json', 'utf8'));
const { config } = ts.readConfigFile('tsconfig.json', (path) => ts.sys.readFile(path));
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, '.');

/** Above a line, `// newer-browsers: why` allows a use whose absence does no harm. */
const EXCUSE = /\/\/ newer-browsers: \S/;

const pathOf = (fileName) => relative('.', fileName).replaceAll(sep, '/');
const shipped = fileNames.filter((fileName) => /^(elements|src(?!\/build\/))\//.test(pathOf(fileName)));

/** One line of text for each fault in these files. */
export function faultsIn(paths = shipped) {
  const program = ts.createProgram(paths, options);
  const heirs = heirsIn(program);
  return paths.flatMap((path) => {
    const file = program.getSourceFile(path);
    const lines = file.text.split('\n');
    return platformUses(program, file).flatMap((use) => {
      const { line } = file.getLineAndCharacterOfPosition(use.node.getStart());
      const browsers = EXCUSE.test(lines[line - 1]) ? [] : lacking(use, heirs, browserslist);
      const isStrayGl = /^WebGL2?RenderingContext/.test(use.owner) && !pathOf(path).startsWith('src/gl/');
      return [browsers.length && `is not in ${browsers.join(', ')}`, isStrayGl && 'belongs in src/gl']
        .filter(Boolean)
        .map((fault) => `${pathOf(path)}:${line + 1}: ${use.name} ${fault}`);
    });
  });
}
