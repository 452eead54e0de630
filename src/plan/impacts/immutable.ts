import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { CHANGEABLE_FIELDS, LASTING_SECTIONS } from '../../kubernetes/control-plane-updates';
import { traitsOf } from '../../kubernetes/kind-traits';
import * as kinds from '../../kubernetes/kinds';
import { canonicalOf, wireField } from '../../manifests/canonical';
import type { Manifest } from '../../manifests/manifest';
import { isWithin, valueAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { Impact } from '../change';
import { editsWithin } from '../diff/edits';
import { risk } from '../risks';
import type { Update, Verdict } from './verdict';

const KUBEADM = 'spec.kubeadmConfigSpec';

/** Judges an update that the server or a webhook refuses. A renamed or moved object is new, so it passes. */
export function judgeImmutable(update: Update): Verdict | undefined {
  const { before, after, edits } = update;
  if (before.name !== after.name || before.target.name !== after.target.name) return undefined;
  const fields = [...(traitsOf(after.groupKind).immutable ?? []), ...frozenInThisCase(update)];
  const touched = fields.filter((field) => editsWithin(edits, [field]).length > 0);
  if (touched.length === 0) return undefined;
  const names = listed(touched.map((field) => wireField(after, field)));
  const { droppedFields } = clusterApiShape({ apiVersion: 'v1beta2' });
  const areDropped =
    after.groupKind === kinds.KUBEADM_CONTROL_PLANE && touched.every((field) => droppedFields?.test(field));
  return {
    impact: Impact.REJECTED,
    summary: `The whole update is refused, because ${names} cannot change.`,
    risks: risk(
      'cluster-api-release',
      areDropped && 'It may pass without this edit, which Cluster API drops from 1.11 on.',
    ),
  };
}

function frozenInThisCase(update: Update): string[] {
  const { before, after } = update;
  switch (after.groupKind) {
    case kinds.CLUSTER:
      return ['spec.controlPlaneRef', 'spec.infrastructureRef'].filter((field) => !has(after, field));
    case kinds.KUBEADM_CONTROL_PLANE: {
      const etcd = `${KUBEADM}.clusterConfiguration.etcd.external`;
      return [
        ...unchangeable(update),
        ...LASTING_SECTIONS.filter((field) => has(before, field) && !has(after, field)),
        ...(has(before, etcd) === has(after, etcd) ? [] : [etcd]),
        ...(clusterApiShape(after).controlPlaneUpdates === 'few' ? frozenByOldWebhook(update) : []),
      ];
    }
    default:
      return [];
  }
}

/** The edited settings of a control plane that are not on the webhook's list. */
function unchangeable({ edits }: Update): string[] {
  const settings = editsWithin(edits, ['spec'])
    .filter(({ field }) => !CHANGEABLE_FIELDS.some((each) => isWithin(field, each)))
    .map(({ field }) => /^spec(\.kubeadmConfigSpec(\.\w+Configuration)?)?\.\w+/.exec(field)?.[0] ?? field);
  // These two only name kubeadm's own format, and the conversion drops them.
  return [...new Set(settings)].filter((field) => !/Configuration\.(apiVersion|kind)$/.test(field));
}

function frozenByOldWebhook({ edits }: Update): string[] {
  const initAndJoin = editsWithin(edits, [`${KUBEADM}.initConfiguration`, `${KUBEADM}.joinConfiguration`]);
  return [
    ...['diskSetup', 'format', 'mounts'].map((name) => `${KUBEADM}.${name}`),
    'spec.machineTemplate.infrastructureRef.kind',
    ...initAndJoin.map(({ field }) => field).filter((field) => !field.includes('Configuration.nodeRegistration')),
  ];
}

function has(object: Manifest, field: string): boolean {
  return valueAt(canonicalOf(object), field) !== undefined;
}
