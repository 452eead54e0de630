import { withNode } from '../../support/boot';
import { accepted, eventually } from '../../support/control-plane';
import { objectsIn, synthExample } from '../../support/examples';

test("the house library's hardened control plane starts, and its settings hold", async () => {
  const objects = objectsIn(synthExample('house-library'));
  await withNode('1.34', async (node) => {
    expect(await node.boot(objects)).toBeUndefined();

    expect((await node.request('GET', '/debug/pprof/cmdline')).status).toBe(404);

    const root = '/api/v1/namespaces/default';
    await eventually('the account', async () => (await node.request('GET', `${root}/serviceaccounts/default`)).ok);
    const containers = [{ name: 'a', image: 'example.com/a:1', imagePullPolicy: 'Never' }];
    const pod = accepted(await node.request('POST', `${root}/pods`, { metadata: { name: 'a' }, spec: { containers } }));
    expect(pod.spec.containers[0].imagePullPolicy).toBe('Always');
    expect((await node.request('GET', '/metrics')).body).toContain('name="NodeRestriction"');

    const isLogged = async () =>
      node.read('/var/log/kubernetes/audit/kube-apiserver-audit.log').includes(`${root}/pods`);
    await eventually('the audit entry', isLogged, 60_000);

    expect(await node.kubeletLog('-v=5')).toContain('--protect-kernel-defaults="true"');
  });
}, 900_000);
