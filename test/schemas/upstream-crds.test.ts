import { APIS } from '../../schemas';
import { list, required, struct, text } from '../../schemas/schema';
import { differences, expectOnlyListed, type Listed } from '../support/schema-comparison';
import { describeUpstream } from '../support/upstream';
import { crdFor } from '../support/upstream-crds';

const LISTED: Listed[] = [
  {
    where: / spec\.replicas: (minimum|maximum)/,
    reason: 'The server demands it of the field behind a scale subresource.',
  },
  {
    where: / status: (open here|minProperties|default)/,
    reason: 'Only a controller writes a status, and each release changes it.',
  },
  {
    where: /^olm\/v1 \w+ status\..*: CEL rules \(undefined/,
    reason: 'The server discards a status that a user writes, so these never judge our objects.',
  },
  {
    where:
      /^olm\/v1 \w+ spec\.(source|install|install\.preflight|source\.image|source\.catalog): (CEL rules \(undefined|required here)/,
    reason: "Upstream's CEL demands the only field that the struct can hold. We require it.",
  },
  {
    where: /^olm\/v1 ClusterExtension spec\..*(namespace|name|channels\[\]|packageName|version): (pattern|CEL rules)/,
    reason: 'A pattern gives the verdict of the CEL rule without loading an evaluator.',
  },
  {
    where: /^olm\/v1 ClusterExtension spec\.serviceAccount(: minProperties|\.name: required here)/,
    reason: 'A struct with one field that must not be empty requires that field.',
  },
  {
    where: /^(olm\/v1|catalogd\/v1alpha1) ClusterCatalog spec(\.source\.image(\.ref)?)?: CEL rules \(\[/,
    reason: 'The same demands, in our own expressions.',
  },
  {
    where: /^olm\/v1 ClusterExtension \S*\.(config|progressDeadlineMinutes|activeRevisions|release): only here/,
    reason: 'Other OLM releases and the experimental CRD have it. A rule judges it by release.',
  },
  {
    where: /^olm\/v1alpha1 ClusterExtension spec\.version: pattern/,
    reason: "The same language, arranged so that JavaScript's engine does not take exponential time.",
  },
  {
    where:
      /^flux\w+\/v1 (Kustomization spec\.kubeConfig: (CEL rules|m..Properties)|GitRepository spec: CEL rules \(\[)/,
    reason: 'The same demands, in our own terms.',
  },
  { where: /^argocd\/\S+ Application operation: open here/, reason: 'An operation is not kept in git.' },
  {
    where: /^externalsecrets\/\S+ \w+ \S+: (CEL rules \(undefined|default \(undefined)/,
    reason: 'The rules between fields, and the defaults that they read, need the CRD.',
  },
  { where: /^externalsecrets\/.*\.schedule: pattern \(undefined/, reason: 'We do not judge the syntax of a schedule.' },
  { where: /^externalsecrets\/.*generatorRef\.kind: enum \(undefined/, reason: 'Most releases add a generator.' },
];

describeUpstream("our schemas and upstream's CRDs", () => {
  const kinds = APIS.filter((api) => !api.builtIn && !api.shipsCrds && !api.noL1).flatMap((api) =>
    api.kinds.map((kind) => ({ api, ...kind })),
  );

  test('give every kind the same scope and plural', () => {
    for (const { api, kind, plural, namespaced } of kinds) {
      const scope = namespaced ? 'Namespaced' : 'Cluster';
      expect(crdFor(api, plural).spec).toMatchObject({ group: api.group, names: { kind, plural }, scope });
    }
  });

  test('differ only where a reason is listed', () => {
    const found = kinds.flatMap(({ api, kind, plural, schema }) => {
      const version = crdFor(api, plural).spec.versions.find(({ name }: any) => name === api.version);
      const lines = differences(schema, version.schema.openAPIV3Schema);
      return lines.map((line) => `${api.module}/${api.version} ${kind} ${line}`);
    });
    expectOnlyListed(found, LISTED);
  });
});

test('the comparison sees a field, a type, a required list and a limit', () => {
  const ours = struct('A', '', { a: required(text()), b: list('', text('', { maxLength: 3 })), c: text(), d: text() });
  const theirs = struct('A', '', { a: text(), b: list('', text()), c: list('', text()), e: text() });
  expect(differences(ours, theirs)).toEqual([
    'a: required here',
    'b[]: maxLength (3, undefined)',
    'c: type ("string", "array")',
    'd: only here',
    'e: only upstream',
  ]);
});
