import { objectMetadata } from '../../../schemas/kubernetes/meta';
import { accepted, useControlPlane } from '../../support/control-plane';
import { differences, expectOnlyListed, type Listed } from '../../support/schema-comparison';
import { BUILT_IN_1_30, BUILT_IN_1_34, SERVER_1_30, SERVER_1_34 } from './servers';

const ON_BOTH: Listed[] = [
  {
    where: /^(metadata (finalizers|ownerReferences)|core\/v1 ServiceAccount secrets): list keys/,
    reason: 'The keys tell apply how to merge. A create with repeated items is accepted.',
  },
  { where: /^metadata managedFields\[\]: open here/, reason: 'Only the server writes it.' },
  {
    where: /^resource\/\S+ ResourceClaimTemplate spec\.metadata\.\w+: only upstream/,
    reason: "The server refuses everything but labels and annotations in a template's metadata.",
  },
];

const ON_1_30: Listed[] = [...ON_BOTH];

const ON_1_34: Listed[] = [
  ...ON_BOTH,
  { where: /^rbac\/v1 \w+ rules\[\]\.verbs: minItems/, reason: 'The server demands it in code.' },
  { where: /^core\/v1 Namespace status: open here/, reason: 'Only the server writes it.' },
  {
    where: /^rbac\/v1 \w+ roleRef\.apiGroup: required upstream/,
    reason: 'The server fills it in before it validates.',
  },
  {
    where: /^resource\/.*consumesCounters\[\]\.counters\.\*\.value: required upstream/,
    reason: 'From 1.38 valueFrom can take its place.',
  },
  { where: /^resource\/.*\.effect: enum/, reason: 'Later minors add the effect None.' },
  { where: /^resource\/.*\.operator: default \(undefined/, reason: 'No demand of the schema depends on this default.' },
  {
    where: /^resource\/.*: only here/,
    reason: 'Later minors add it. The test of each minor sees that a rule refuses it.',
  },
];

describe.each([
  ['1.30', SERVER_1_30, BUILT_IN_1_30, ON_1_30],
  ['1.34', SERVER_1_34, BUILT_IN_1_34, ON_1_34],
])('the OpenAPI of Kubernetes %s', (_, options, kinds, listed) => {
  const server = useControlPlane(options);

  async function schemasOf(path: string) {
    const { schemas } = accepted(await server.raw('GET', `/openapi/v3/${path}`)).components;
    return { schemas, resolve: (ref: string) => schemas[ref.split('/').at(-1)!] };
  }

  test('differs from our schemas only where a reason is listed', async () => {
    const core = await schemasOf('api/v1');
    const metadata = core.resolve('io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta');
    const found = differences(objectMetadata, metadata, core.resolve).map((line) => `metadata ${line}`);
    for (const { api, apiVersion, kind, schema } of kinds) {
      const { schemas, resolve } = api.group ? await schemasOf(`apis/${apiVersion}`) : core;
      const theirs = Object.entries(schemas).find(([name]) => name.endsWith(`.${api.version}.${kind}`))![1];
      found.push(...differences(schema, theirs, resolve).map((line) => `${api.module}/${api.version} ${kind} ${line}`));
    }
    expectOnlyListed(found, listed);
  });
});
