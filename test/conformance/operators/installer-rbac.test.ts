import { Checks, OlmRelease, OperatorBundle } from '../../../src';
import { installModesOf } from '../../../src/inputs/olm/bundle';
import { compareVersions } from '../../../src/kubernetes/semver';
import { accepted, useControlPlane } from '../../support/control-plane';
import { crd, newExtension, upstreamBundles } from '../../support/operators';
import { describeUpstream, upstream } from '../../support/upstream';
import { Installer, Refusal } from './installer';

const OTHER_KINDS = [
  ['cert-manager.io', 'Certificate'],
  ['cert-manager.io', 'Issuer'],
  ['monitoring.coreos.com', 'PrometheusRule'],
  ['monitoring.coreos.com', 'ServiceMonitor'],
];

describeUpstream('derived RBAC, on a real API server', () => {
  const plane = useControlPlane();
  const olm = OlmRelease.upstream('1.8.0');
  const otherCrds = OTHER_KINDS.map(([group, kind]) => {
    const plural = `${kind.toLowerCase()}s`;
    return { ...crd({ type: 'object' }, { group, names: { kind, plural } }), metadata: { name: `${plural}.${group}` } };
  });
  beforeAll(async () => {
    await plane.installCrds([upstream('olm/crds/v1.8.0'), ...otherCrds]);
    accepted(await plane.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'watched' } }));
  });

  const packages = [...upstreamBundles()].map(([name, folders]) => {
    const bundles = folders.map((folder) => OperatorBundle.fromDirectory(folder));
    return { name, bundles: bundles.sort((a, b) => compareVersions(a._bundle.version, b._bundle.version)) };
  });
  const bundleAt = (path: string) => OperatorBundle.fromDirectory(upstream('olm/bundles', path));
  const key = ({ apiVersion, kind, metadata }: any) => `${apiVersion} ${kind} ${metadata.name}`;

  function propsFor(bundle: OperatorBundle) {
    const modes = installModesOf(bundle._bundle) ?? [];
    if (modes.includes('AllNamespaces')) return { olm };
    return {
      olm,
      watchNamespace: 'watched',
      ...(!modes.includes('SingleNamespace') && { installNamespace: 'watched' }),
    };
  }

  const installable = packages.flatMap(({ bundles }) =>
    bundles.filter((bundle) => {
      const findings = Checks.of(newExtension({ bundle, ...propsFor(bundle) })).run();
      return !findings.some(({ severity }) => severity === 'error');
    }),
  );

  test('only bundles with dependencies are refused', () => {
    const refused = packages.filter(({ bundles }) => bundles.some((bundle) => !installable.includes(bundle)));
    expect(refused.map(({ name }) => name)).toEqual([
      'kuadrant-operator',
      'rabbitmq-messaging-topology-operator',
      'shipwright-operator',
    ]);
  });

  test.each(installable.map((bundle) => [bundle.packageName, bundle.version, bundle] as const))(
    'is enough to install and remove %s %s',
    async (_, __, bundle) => {
      const installer = new Installer(plane, propsFor(bundle));
      const { objects } = await installer.prepare(bundle);
      // One bundle brings the real CRDs of kinds that the others only use.
      const displaced = otherCrds.filter((other) => objects.some((object) => key(object) === key(other)));
      await installer.clear(displaced);
      try {
        await installer.install(objects);
        await installer.remove(objects);
        await installer.gone(objects);
      } finally {
        await installer.clear(objects);
        if (displaced.length > 0) await plane.installCrds(displaced);
      }
    },
  );

  test.each(
    packages.filter(({ name, bundles }) => bundles.length > 1 && name !== 'etcd' /* two editions of one version */),
  )('is enough to upgrade $name, leaving nothing old', async ({ bundles }) => {
    const installer = new Installer(plane, { olm });
    let installed: any[] = [];
    for (const [index, bundle] of bundles.entries()) {
      const { objects } = await installer.prepare(bundle, bundles.slice(Math.max(0, index - 1), index));
      await installer.install(objects);
      const outdated = installed.filter((old) => !objects.some((object) => key(object) === key(old)));
      await installer.remove(outdated);
      await installer.gone(outdated);
      installed = objects;
    }
    await installer.clear(installed);
  });

  test('without upgradesFrom, the old roles cannot be removed', async () => {
    const installer = new Installer(plane, { olm });
    const { objects } = await installer.prepare(bundleAt('kube-green/0.7.0'));
    await installer.install(objects);
    await installer.prepare(bundleAt('kube-green/0.7.1'));
    await expect(installer.remove(objects)).rejects.toThrow(Refusal);
    await installer.clear(objects);
  });

  test.each(['snapscheduler/3.5.0', 'skupper-operator/1.9.6', 'bpfman-operator/0.6.0'])(
    'has no verb to spare in any rule for %s',
    async (path) => {
      const installer = new Installer(plane, { olm });
      const { roles, objects } = await installer.prepare(bundleAt(path));
      await installer.install(objects);
      await installer.rehearse(objects);
      const outcomes: { verb: string; rule: object; refused: boolean }[] = [];
      for (const role of roles) {
        for (const rule of role.rules) {
          // What the rule is about comes first, then the roles, so that a refusal comes soon.
          const rank = ({ kind }: any) =>
            rule.resources?.includes(`${kind.toLowerCase()}s`) ? 0 : kind.endsWith('Role') ? 1 : 2;
          // OLM's optional preflight demands `update` on each object, which applying never uses.
          const forPreflight = rule.resourceNames && !`${rule.resources}`.endsWith('/finalizers') ? 'update' : '';
          for (const verb of rule.verbs.filter((each: string) => each !== forPreflight)) {
            const lesser = { ...rule, verbs: rule.verbs.map((each: string) => (each === verb ? 'nothing' : each)) };
            await installer.grant([
              { ...role, rules: role.rules.map((each: object) => (each === rule ? lesser : each)) },
            ]);
            const error = await installer
              .rehearse([...objects].sort((a, b) => rank(a) - rank(b)))
              .catch((thrown) => thrown);
            outcomes.push({ verb, rule, refused: error instanceof Refusal });
          }
        }
        await installer.grant([role]);
      }
      await installer.clear(objects);
      expect(outcomes.length).toBeGreaterThan(40);
      expect(outcomes.filter(({ refused }) => !refused)).toEqual([]);
    },
  );
});
