import { deepEqual, equal } from 'node:assert/strict';
import { JsonPatch, Testing } from 'cdk8s';
import { lazyName, nameByContent, specHash } from '../../src/core/content-name';
import { KubeObject } from '../../src/core/kube-object';
import { ANY_KIND } from './hashes/any-kind';
import { CLUSTER_API } from './hashes/cluster-api';
import { DEVICES } from './hashes/devices';
import { KUBEADM } from './hashes/kubeadm';
import { OLM } from './hashes/olm';

// These hashes are in the names of users' templates, and a new name rebuilds their hosts. Mend the code, not the rows.
// `TemplateName.pin` takes any L1, so the rows cover every kind whose spec has a canonical form.
// The file uses nothing of jest but `test`, so that stryker.config.js can run it without jest.

const ROWS = [...ANY_KIND, ...KUBEADM, ...CLUSTER_API, ...DEVICES, ...OLM];

for (const [title, hash, ...objects] of ROWS) {
  test(`${hash}: ${title}`, () => {
    const before = JSON.stringify(objects);
    deepEqual(
      objects.map((object) => specHash({ ...object })),
      objects.map(() => hash),
    );
    equal(JSON.stringify(objects), before, 'Hashing changed the object.');
  });
}

test('no two rows hash alike', () => {
  const hashes = ROWS.map(([, , object]) => specHash({ ...object }));
  deepEqual(
    ROWS.filter((_, index) => hashes.indexOf(hashes[index]) !== index).map(([title]) => title),
    [],
  );
});

const pin = { name: 'kept', specHash: '015abd7f' };
const edit = JsonPatch.add('/spec/a', 2);

const NAMES: [title: string, name: string, options?: Parameters<typeof nameByContent>[1], patch?: JsonPatch][] = [
  ['a name ends in the hash', 'pool-015abd7f'],
  ['the hash is of the patched spec', 'pool-7e8059f4', {}, edit],
  ['a revision changes the hash', 'pool-c14e66ab', { revision: '1' }],
  ['another revision changes it again', 'pool-c8602196', { revision: '2' }],
  ['an empty revision is a revision', 'pool-a9850f9e', { revision: '' }],
  ['a pin keeps the name', 'kept', { pin }],
  ['a pin lapses with an edit', 'pool-7e8059f4', { pin }, edit],
  ['a pin lapses with a revision', 'pool-c14e66ab', { pin, revision: '1' }],
  ['a pin can include the revision', 'kept', { pin: { ...pin, specHash: 'c14e66ab' }, revision: '1' }],
  ['a patch of the name wins', 'mine', { pin }, JsonPatch.replace('/metadata/name', 'mine')],
];

for (const [title, name, options, patch] of NAMES) {
  test(`${name}: ${title}`, () => {
    const chart = Testing.chart();
    const add = (id: string, spec: object) =>
      new KubeObject(
        chart,
        id,
        { apiVersion: 'example.com/v1', kind: 'Widget', namespaced: true },
        { metadata: {}, ...{ spec } },
      );
    const template = add('pool', { a: 1 });
    nameByContent(template, options);
    const user = add('user', { template: lazyName(template) });
    if (patch) template.addJsonPatch(patch);
    deepEqual([template.toJson().metadata.name, user.toJson().spec.template], [name, name]);
  });
}
