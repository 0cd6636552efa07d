// A remark plugin for Docusaurus. A page with a scene imports the elements, and has the bundler publish its files.
import { createRequire } from 'node:module';
import { relative } from 'node:path';
import { jsxDiv, type Node, type Page, parseScenesWhole, type Processor, replaceScenes } from './remark.ts';
import { urlOfPath, withReferences } from './scene-files.ts';

/** Stands for the site's base URL, which only the bundler knows. Markdown lets no such character through. */
const BASE = '\0';

// MDX takes JavaScript only as ESTree.
const identifier = (name: string) => ({ type: 'Identifier', name });
const literal = (value: string) => ({ type: 'Literal', value });
const script = (type: string, body: object[]) => ({
  type,
  value: '',
  data: { estree: { type: 'Program', sourceType: 'module', body } },
});
const importOf = (source: string) => ({ type: 'ImportDeclaration', specifiers: [], source: literal(source) });

/** `const name = { __html }`. React would write the HTML again, and so reset the scene, if each render made a new one. */
function declareHtml(name: string, html: string) {
  const parts = { type: 'ArrayExpression', elements: html.split(BASE).map(literal) };
  const callee = { type: 'MemberExpression', object: parts, property: identifier('join') };
  const value = { type: 'CallExpression', callee, arguments: [identifier('__webpack_public_path__')] };
  const property = { type: 'Property', kind: 'init', key: identifier('__html'), value };
  const init = { type: 'ObjectExpression', properties: [property] };
  const declarations = [{ type: 'VariableDeclarator', id: identifier(name), init }];
  const declaration = { type: 'VariableDeclaration', kind: 'const', declarations };
  return { type: 'ExportNamedDeclaration', specifiers: [], declaration };
}

/** Files keep their names and folders, so that a model finds its buffers and textures. */
const publishedPath = (page: Page, file: string) =>
  `assets/scenes/${relative(page.cwd, file).replaceAll('\\', '/').replaceAll('../', '_/')}`;

function publish(page: Page, file: string) {
  const docusaurus = createRequire(page.path).resolve('@docusaurus/core/package.json');
  const loader = createRequire(docusaurus).resolve('file-loader');
  return importOf(`!!${loader}?name=${encodeURIComponent(publishedPath(page, file))}!${file}`);
}

export default function remarkScenes(this: Processor): (tree: Node, page: Page) => void {
  parseScenesWhole(this);
  return (tree, page) => {
    const files: string[] = [];
    const scenes: object[] = [];
    const urlOf = (file: string) => {
      files.push(file);
      return BASE + urlOfPath(publishedPath(page, file));
    };
    replaceScenes(tree, page, urlOf, (html) => {
      const name = `effectScene${scenes.length}`;
      scenes.push(declareHtml(name, html));
      const statement = { type: 'ExpressionStatement', expression: identifier(name) };
      return jsxDiv({
        className: 'margin-bottom--md',
        dangerouslySetInnerHTML: script('mdxJsxAttributeValueExpression', [statement]),
      });
    });
    if (!scenes.length) return;
    const imports = [importOf('effect-scene'), ...withReferences(files).map((file) => publish(page, file))];
    tree.children!.push(script('mdxjsEsm', [...imports, ...scenes]));
  };
}
