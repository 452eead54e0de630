const tseslint = require('typescript-eslint');

/** The folders from the bottom up. Each may import those before it. */
const STACK = ['schemas', 'support', 'files', 'kubernetes', 'manifests', 'trees', 'core', 'inputs', 'views', 'checks'];
const before = (folder) => STACK.slice(0, STACK.indexOf(folder));
const UNDER_CONSTRUCTS = [...STACK, 'imports'];
const UNDER_ADOPT = [...UNDER_CONSTRUCTS, 'plan', 'cluster', 'operators', 'devices', 'delivery'];

/** What each folder may import. */
const LAYERS = {
  schemas: [],
  'src/support': [],
  'src/files': ['support'],
  'src/kubernetes': ['schemas', 'support'],
  'src/manifests': before('manifests'),
  'src/trees': before('trees'),
  'src/core': before('trees'),
  'src/inputs': before('inputs'),
  'src/views': before('views'),
  'src/checks': before('checks'),
  'src/plan': before('checks'),
  'src/images': before('checks'),
  'src/cluster': UNDER_CONSTRUCTS,
  'src/operators': UNDER_CONSTRUCTS,
  'src/devices': UNDER_CONSTRUCTS,
  'src/delivery': [...UNDER_CONSTRUCTS, 'plan'],
  'src/adopt': UNDER_ADOPT,
  'src/cli': [...UNDER_ADOPT, 'adopt', 'images'],
};

/** Resolves each relative import, so that the rule holds at any depth and for `require` too. */
const importDirection = {
  meta: { messages: { wrongWay: '{{from}} may import only: {{allowed}}.' } },
  create(context) {
    const { dirname, relative, resolve, sep } = require('node:path');
    const layerOf = (path) => /^(src\/)?[^/.]+/.exec(relative(__dirname, path).replaceAll(sep, '/'))?.[0] ?? '';
    const from = layerOf(context.filename);
    const check = (source) => {
      if (!/^(src\/(?!index$)|schemas$)/.test(from) || !String(source?.value).startsWith('.')) return;
      // A folder without a row may import nothing, so a new one has to take its place in the table.
      const allowed = LAYERS[from] ?? [];
      const to = layerOf(resolve(dirname(context.filename), source.value));
      if (to !== from && !allowed.includes(to.replace('src/', ''))) {
        context.report({
          node: source,
          messageId: 'wrongWay',
          data: { from, allowed: allowed.join(', ') || 'itself' },
        });
      }
    };
    return {
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': (node) => check(node.source),
      'CallExpression[callee.name="require"]': (node) => check(node.arguments[0]),
    };
  },
};

module.exports = tseslint.config(
  { ignores: ['imports/', 'lib/', 'validators/', '**/dist/', 'examples/house-library/lib/'] },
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
