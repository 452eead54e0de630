const tseslint = require('typescript-eslint');

const BASE = ['manifests', 'inputs', 'checks'];
const CONSTRUCTS = ['cluster', 'operators', 'devices'];
const ABOVE_ADOPT = ['imports', ...BASE, ...CONSTRUCTS, 'delivery', 'plan'];

/** What each folder may import. */
const LAYERS = {
  schemas: [],
  'src/manifests': ['schemas'],
  'src/inputs': ['manifests'],
  'src/checks': ['manifests', 'inputs'],
  'src/cluster': ['imports', ...BASE],
  'src/operators': ['imports', ...BASE],
  'src/devices': ['imports', ...BASE],
  'src/delivery': ['imports', ...BASE],
  'src/plan': ['manifests', 'inputs'],
  'src/adopt': ABOVE_ADOPT,
  'src/cli': [...ABOVE_ADOPT, 'adopt'],
};

/** Resolves each relative import, so that the rule holds at any depth and for `require` too. */
const importDirection = {
  meta: { messages: { wrongWay: '{{from}} may import only: {{allowed}}.' } },
  create(context) {
    const { dirname, relative, resolve, sep } = require('node:path');
    const layerOf = (path) => /^(src\/)?[^/.]+/.exec(relative(__dirname, path).replaceAll(sep, '/'))?.[0] ?? '';
    const from = layerOf(context.filename);
    const check = (source) => {
      if (!LAYERS[from] || !String(source?.value).startsWith('.')) return;
      const to = layerOf(resolve(dirname(context.filename), source.value));
      if (to !== from && !LAYERS[from].includes(to.replace('src/', ''))) {
        context.report({ node: source, messageId: 'wrongWay', data: { from, allowed: LAYERS[from].join(', ') } });
      }
    };
    return {
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': (node) => check(node.source),
      'CallExpression[callee.name="require"]': (node) => check(node.arguments[0]),
    };
  },
};

module.exports = tseslint.config(
  { ignores: ['imports/', 'lib/', 'validators/', '**/dist/'] },
  ...tseslint.configs.recommended,
  {
    plugins: { architecture: { rules: { 'import-direction': importDirection } } },
    rules: {
      'architecture/import-direction': 'error',
      eqeqeq: 'error',
      // Heavy libraries are loaded on first use.
      '@typescript-eslint/no-require-imports': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**', 'schemas/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      'no-restricted-properties': [
        'error',
        { property: 'localeCompare', message: 'Output must not depend on the locale.' },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
