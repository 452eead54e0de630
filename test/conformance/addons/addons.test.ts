import { App, Duration, Helm } from 'cdk8s';
import { AddonChart, Checks, ClusterApiVersion, SshKey } from '../../../src';
import { addonFindings, calico, configMap, kubeObject, secret, yamlFile } from '../../support/addon-objects';
import { condaTool } from '../../support/conda-tool';
import { accepted, useControlPlane } from '../../support/control-plane';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { newStack } from '../../support/stack';
import { describeUpstream, upstream } from '../../support/upstream';

const HELM_CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: greeter\nversion: 1.0.0\n',
  'templates/settings.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: hello }\ndata: { to: {{ .Values.to }} }\n',
  'templates/uninstall.yaml':
    'apiVersion: batch/v1\nkind: Job\nmetadata: { name: bye, annotations: { helm.sh/hook: pre-delete } }\n' +
    'spec: { template: { spec: { restartPolicy: Never, containers: [{ name: bye, image: example.com/bye }] } } }\n',
};

function helmAddon(helmFlags: string[]): AddonChart {
  const chart = new AddonChart('greeter', { namespace: 'kube-system' });
  const helmExecutable = condaTool('kubernetes-helm', 'helm');
  new Helm(chart, 'release', { chart: scratchFolder(HELM_CHART), values: { to: 'all' }, helmExecutable, helmFlags });
  return chart;
}

test('a Helm chart goes only into the payload, and its uninstall hook is found', () => {
  const stack = newStack();
  stack.addAddon('greeter', { charts: [helmAddon([])], manifests: [yamlFile(calico())] });
  expect(addonFindings(stack)).toMatchObject([{ rule: 'addon-helm-hook' }]);
  Checks.of(stack).suppress('addon-helm-hook', 'The Job is to show where the chart goes.');
  expect(App.of(stack).synthYaml()).not.toMatch(/^kind: Job/m);
});

describeUpstream('on a real API server', () => {
  const plane = useControlPlane();
  const apply = async (file: string) => {
    const { status, stderr } = await plane.kubectl('apply', '--validate=strict', '-f', file);
    return status === 0 ? 'applied' : stderr;
  };
  beforeAll(() =>
    plane.installCrds([
      upstream('capi', 'v1.14.0', 'addons.cluster.x-k8s.io_clusterresourcesets.yaml'),
      upstream('gitops', 'external-secrets'),
    ]),
  );

  test.each(Object.values(ClusterApiVersion))('a large addon on %s passes client-side apply', async (version) => {
    // Each of these characters grows in JSON, in UTF-8 or in base64.
    const filler = (index: number) => ['x', '<', '"', 'é', '\u2028', 'a\n'][index % 6].repeat(8000);
    const objects = Array.from({ length: 90 }, (_, index) =>
      (index < 60 ? configMap : secret)(`o${index}`, filler(index)),
    );
    const addon = newStack({ clusterApiVersion: version }).addAddon(version, { manifests: [yamlFile(...objects)] });
    const written = [addon.clusterResourceSet, ...addon.payloads].map((each) => each.toJson());

    expect(written.filter(({ kind }) => kind === 'Secret').length).toBeGreaterThan(1);
    expect(await apply(yamlFile(...written))).toBe('applied');
    for (const object of written) expect(accepted(await plane.get(object))).toMatchObject(object);
  });

  test('client-side apply refuses just what addon-size warns of', async () => {
    for (const [length, fits] of [
      [261_000, true],
      [262_000, false],
    ] as const) {
      const stack = newStack();
      const { payloads } = stack.addAddon(`n${length}`, {
        manifests: [yamlFile(calico(), configMap('a', 'x'.repeat(length)))],
      });
      expect(addonFindings(stack).map(({ rule }) => rule)).toEqual(fits ? [] : ['addon-size']);
      expect(await apply(yamlFile(payloads[1].toJson()))).toMatch(fits ? 'applied' : 'Too long');
    }
  });

  test("Kubernetes reads a payload's objects back as they were given", async () => {
    const asJson = kubeObject('v1', 'ConfigMap', 'json', {
      metadata: { namespace: 'kube-system' },
      data: { a: 'yes' },
    });
    const asYaml = configMap('yaml', '---\n0o777\n');
    const manifests = [scratchFile('a.json', JSON.stringify(asJson)), yamlFile(asYaml)];
    const [payload] = newStack().addAddon('a', { manifests, charts: [helmAddon(['--no-hooks'])] }).payloads;

    expect(await apply(scratchFile('payload.yaml', payload.toJson().data['manifests.yaml']))).toBe('applied');
    const fromHelm = { ...asJson, metadata: { name: 'hello', namespace: 'kube-system' }, data: { to: 'all' } };
    for (const object of [asJson, asYaml, fromHelm]) expect(accepted(await plane.get(object))).toMatchObject(object);
  });

  test("the operator's own CRD takes the ExternalSecret whole", async () => {
    const options = {
      storeName: 'vault',
      remoteKey: 'ssh',
      remoteProperty: 'prod',
      refreshInterval: Duration.hours(2),
    };
    const object = newStack({ ssh: { privateKey: SshKey.fromExternalSecret(options) } }).sshKeyObject?.toJson();
    expect(await apply(yamlFile(object))).toBe('applied');
    expect(accepted(await plane.get(object))).toMatchObject(object);
  });
});
