// Changes each field of each example in turn. SEED picks other objects, and EVERY_OBJECT=1 takes them all.
import * as fc from 'fast-check';
import { put } from '../../src/manifests/canonical/edit';
import { Manifest } from '../../src/manifests/manifest';
import { ManifestSet } from '../../src/manifests/manifest-set';
import { compare } from '../../src/plan/compare';
import { childField, valueAt } from '../../src/support/fields';
import { groupBy } from '../../src/support/maps';
import { loadManifests } from '../../src/trees/load';
import { EXAMPLES, synthExample } from '../support/examples';
import { copyOf } from '../support/plan';

/** The fields whose change may be called safe, or no change. Each is a kind, then a field with `[]` for an index. */
const SAFE: RegExp[] = [
  // A guard that is lifted deletes nothing yet, and a label that no controller reads changes nothing.
  / metadata\.annotations\["(argocd\.argoproj\.io\/sync-(options|wave)|kustomize\.toolkit\.fluxcd\.io\/prune)"\]$/,
  / metadata\.labels(\.\w|\["(app\.kubernetes\.io|example\.com)\/)/,
  /^ClusterResourceSet metadata\.labels\[/,
  // Cluster API finds what a reference names in any version.
  /^(Cluster|KubeadmControlPlane|MachineDeployment) spec\..*Ref\.apiVersion$/,
  // One more machine, and the pace of the next rollout.
  /^MachineDeployment spec\.(replicas|(rollout\.)?strategy\..*)$/,
  /^KubeadmControlPlane spec\.rollout(\.s|S)trategy\.rollingUpdate\.maxSurge$/,
  // A new SSH key.
  /^PreprovisionedInventory spec\.sshConfig\.privateKeyRef\./,
  /^ExternalSecret spec\.(data\[\]|secretStoreRef)\./,
  // What a workload runs and reads.
  /^(Pod|Deployment) spec\.(template\.spec\.)?containers\[\]\.image$/,
  /^ConfigMap data\.\w+$/,
  // A catalog moves no operator whose version is pinned.
  /^ClusterCatalog spec\.(priority|source\.image\.ref)$/,
  // Synthesis writes these, and the plan judges the objects that they apply.
  /^GitRepository spec\.interval$/,
  /^Kustomization spec\.(deletionPolicy|dependsOn\[\].*|healthCheckExprs\[\].*|interval|path|retryInterval|timeout|wait)$/,
];

const fieldsOf = (value: unknown, field = ''): string[] =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, child]) =>
        fieldsOf(child, childField(field, Array.isArray(value) ? Number(key) : key)),
      )
    : [field];

/** Another value of the same form: the last number in a text is raised, or else it gets longer. */
function otherThan(value: unknown): unknown {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  const text = String(value);
  return /\d/.test(text) && !text.includes('\n') ? text.replace(/\d+(?=\D*$)/, (last) => `${+last + 1}`) : `${text}x`;
}

test('no field of an example is safe to change unless a row says so', () => {
  const places = EXAMPLES.flatMap((example) => {
    const { manifests } = loadManifests([synthExample(example)]);
    return manifests.objects.flatMap((object) =>
      fieldsOf(object.json)
        // Another identity is another object.
        .filter((field) => !/^(apiVersion|kind|metadata\.name(space)?)$/.test(field))
        .map((field) => ({ manifests, object, field, row: `${object.kind} ${field.replace(/\[\d+\]/g, '[]')}` })),
    );
  });
  const seed = Number(process.env.SEED ?? 17);
  const picked = process.env.EVERY_OBJECT
    ? places
    : [...groupBy(places, ({ row }) => row).values()].map(
        (same, at) => same[fc.sample(fc.nat(same.length - 1), { seed: seed + at, numRuns: 1, unbiased: true })[0]],
      );

  const calledSafe = picked.filter(({ manifests, object, field }) => {
    const json = copyOf(object.json);
    put(json, field, otherThan(valueAt(json, field)));
    const all = [...manifests.objects, ...manifests.provided];
    const changed = all.map((each) => (each === object ? Manifest._from({ ...object._source, json }) : each));
    const { entries } = compare(manifests, ManifestSet._from(changed, [...manifests.targets]));
    return entries.every(({ change }) => change.impact === 'safe');
  });
  const rows = [...new Set(calledSafe.map(({ row }) => row))].sort();
  expect(picked.length).toBeGreaterThan(200);
  expect(rows.filter((row) => !SAFE.some((pattern) => pattern.test(row)))).toEqual([]);
}, 600_000);
