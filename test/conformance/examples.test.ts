import { join } from 'node:path';
import { useControlPlane } from '../support/control-plane';
import { EXAMPLES, objectsIn, PROJECT, synthExample } from '../support/examples';
import { kubeadmConfigs, kubeadmObjections } from '../support/kubeadm';
import { expectRoundTrip } from '../support/round-trip';
import { describeUpstream, upstream } from '../support/upstream';

const written = new Map<string, any[]>();
beforeAll(() => EXAMPLES.forEach((name) => written.set(name, objectsIn(synthExample(name)))));

describeUpstream("with upstream's CRDs", () => {
  // One server holds one release of a CRD.
  const [usual, other] = [useControlPlane(), useControlPlane()];
  const isForOther = ({ apiVersion }: any) => apiVersion.endsWith('x-k8s.io/v1beta2');

  beforeAll(async () => {
    const gitops = ['flux', 'argo-cd', 'external-secrets'].map((tool) => upstream('gitops', tool));
    const operator = join(PROJECT, 'examples/operators/bundles/backup-operator/1.1.0/manifests');
    const olm = (release: string) => upstream('olm', 'crds', release);
    await usual.installCrds([upstream('capi', 'v1.10.10'), olm('v1.10.0'), join(PROJECT, 'crds'), operator, ...gitops]);
    await other.installCrds([upstream('capi', 'v1.14.0'), olm('v1.0.0')]);
  });

  test.each(EXAMPLES)('every object of %s is created under strict validation and read back whole', async (name) => {
    const objects = written.get(name)!;
    expect(objects.length).toBeGreaterThan(4);
    for (const object of objects) await expectRoundTrip(isForOther(object) ? other : usual, object);
  });

  test('OpenShift 4.18 takes the operators example too', async () => {
    const ofOlm = written.get('operators')!.filter(({ apiVersion }) => apiVersion.startsWith('olm.'));
    expect(ofOlm).toHaveLength(4);
    for (const object of ofOlm) await expectRoundTrip(other, object);
  });
});

test('kubeadm accepts the settings of every example', () => {
  const configs = [...written.values()].flatMap(kubeadmConfigs);
  expect(configs.length).toBeGreaterThan(EXAMPLES.length);
  expect(kubeadmObjections(configs)).toEqual([]);
});
