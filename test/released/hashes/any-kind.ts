import { bothVersions, objectsOfType, type Row } from './row';

const widget = objectsOfType('example.com/v1', 'Widget');
const namespace = objectsOfType('v1', 'Namespace');
// A kind with a canonical form is copied first, and one without is not.
const [template] = bothVersions('bootstrap.cluster.x-k8s.io', 'KubeadmConfigTemplate');
const either = (fields: Record<string, unknown>) => [widget(fields), template(fields)];
const letters = (order: string) => Object.fromEntries([...order].map((letter) => [letter, 1]));

export const ANY_KIND: Row[] = [
  [
    'no spec, or one of nulls and empty values',
    '44136fa3',
    {},
    widget(),
    ...either({ a: null, b: {}, c: [], d: { e: { f: [] } }, g: undefined }),
    { apiVersion: 'v1', kind: 'Secret', data: { a: 'Yg==' }, stringData: { spec: 'a' } },
    { apiVersion: 'v1', kind: 'Secret', stringData: { a: 1 } },
    { apiVersion: 'v1', kind: 'Secret' },
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', aggregationRule: {}, rules: [{}] },
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'RoleBinding', subjects: [{ kind: 'User' }] },
    namespace(),
    namespace({ finalizers: ['kubernetes'] }),
  ],
  [
    'only the spec counts',
    '015abd7f',
    widget({ a: 1 }),
    template({ a: 1 }, { name: 'b', namespace: 'c', labels: { d: 'e' } }),
    { ...widget({ a: 1 }), status: { ready: true } },
    { spec: { a: 1 } },
    { kind: 'Widget', spec: { a: 1 } },
    { apiVersion: 1, kind: 'Cluster', spec: { a: 1 } },
  ],
  [
    'a kind that is no text has no form',
    'dd378757',
    widget({ paused: false }),
    { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: ['Cluster'], spec: { paused: false } },
  ],
  ['a number as text', '9afeb0f2', ...either({ a: '1' })],
  ['an empty string', '258555fe', ...either({ a: '' })],
  ['zero', '45b619e9', ...either({ a: 0 })],
  ['false', '5cd40cde', ...either({ a: false })],
  ['text outside ASCII, and line ends', '4ada5945', ...either({ a: 'é\u{1F600}\r\n"\\' })],
  ['a status inside the spec', '65e48bbc', ...either({ status: 'a', apiVersion: 'v1' })],
  [
    'keys in any order',
    'f010f239',
    ...['abc', 'acb', 'bac', 'bca', 'cab', 'cba'].flatMap((order) => either({ a: letters(order) })),
  ],
  [
    'many keys in any order',
    '8a920d10',
    ...either(letters('abcdefghijklmnopqrst')),
    ...either(letters('tsrqponmlkjihgfedcba')),
  ],
  ['keys by code unit, not by locale', 'c9a8d30f', ...either(letters('aBé_z')), ...either(letters('B_azé'))],
  [
    'keys that are numbers, and an empty key',
    'c845845a',
    ...either({ a: { b: 1, 10: 1, 9: 1, '': 1, '-': 1 } }),
    ...either({ a: { '': 1, '-': 1, 9: 1, 10: 1, b: 1 } }),
  ],
  [
    'keys that every JavaScript object has',
    '0d8f38f2',
    ...either({ a: JSON.parse('{"constructor": 1, "__proto__": {"b": 1}}') }),
  ],
  ['a list', '77cc9dce', ...either({ a: ['x', 'y'] })],
  ['the same list in another order', 'd04e0d14', ...either({ a: ['y', 'x'] })],
  [
    'items are pruned and sorted',
    'e3f2b326',
    ...either({ a: [{ c: 1, b: 1, d: [] }, [1]] }),
    ...either({ a: [{ b: 1, c: 1 }, [1]] }),
  ],
  [
    'an empty item keeps its place',
    '0c448434',
    ...[null, {}, [], { b: null }].flatMap((item) => either({ a: [item, 'x', 0, ''] })),
  ],
  ['empty taints', 'e37e029d', ...either({ taints: [] })],
  ['empty parameters', '96ebb2e8', ...either({ parameters: {} }), ...either({ parameters: { a: null } })],
  ['empty values deep in parameters', '84a31b71', ...either({ parameters: { b: [[], { c: {} }], a: { d: [] } } })],
  [
    'a Namespace with a finalizer of its own',
    '000cbf1e',
    namespace({ finalizers: ['example.com/a'] }),
    namespace({ finalizers: ['kubernetes', 'example.com/a'] }),
  ],
];
