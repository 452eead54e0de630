import {
  DRA_FEATURES,
  DRA_GATE,
  DRA_SINCE,
  type DraFeature,
  isWithin,
  STABLE_DRA_MINOR,
  TAINT_RULES_GATE,
  TAINT_RULES_GATED,
} from '../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import type { ManifestSet } from '../../manifests/manifest-set';
import { valuesAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { clusters, type ClusterView, type FlagSet, flagSetsOf, type MachineGroup } from '../../views/clusters';

type Gate = DraFeature | typeof DRA_GATE | typeof TAINT_RULES_GATE;

/** The gates that were still off by default in beta. */
const FIRST_BETA_MINORS: Partial<Record<Gate, number>> = {
  [DRA_GATE]: DRA_SINCE.beta,
  [TAINT_RULES_GATE]: DRA_SINCE.betaTaintRules,
};

/** The clusters whose control plane the set writes, by the name of their target. */
export const createdClusters = derived(
  (manifests: ManifestSet): ReadonlyMap<string, ClusterView> =>
    new Map(clusters(manifests).flatMap((each) => (each.controlPlane?.kubeadm ? [[each.object.name, each]] : []))),
);

/** The programs of a cluster that need a gate and have it off, as messages name them. */
export function programsWithout(cluster: ClusterView, gate: Gate): string[] {
  const needing = gate === DRA_GATE ? /^kube/ : /^kube-(apiserver|scheduler)$/;
  const lacking = cluster.groups.flatMap((group) =>
    (group.kubeadm ? flagSetsOf(group.kubeadm.shared) : [])
      .filter((flags) => needing.test(flags.component) && !isOn(group, flags, gate))
      .map(({ component }) => (component === 'kubelet' ? `the kubelets of ${group.object.name}` : component)),
  );
  return [...new Set(lacking)];
}

/** Whether a cluster's API server has been told to serve a version such as `resource.k8s.io/v1beta1`. */
export function isApiOn({ controlPlane }: ClusterView, apiVersion: string): boolean {
  const flags =
    controlPlane?.kubeadm &&
    flagSetsOf(controlPlane.kubeadm.shared).find((each) => each.component === 'kube-apiserver');
  const stage = /alpha|beta/.exec(apiVersion)?.[0] ?? 'ga';
  return settingOf(flags, 'runtime-config', [apiVersion, `api/${stage}`, 'api/all']) ?? stage === 'ga';
}

function isOn(group: MachineGroup, flags: FlagSet, gate: Gate): boolean {
  const minor = parseKubernetesVersion(group.version)?.minor;
  if (minor === undefined) return true;
  const isDefault = isOnByDefault(gate, minor);
  const wholesale = minor >= (FIRST_BETA_MINORS[gate] ?? Infinity) ? 'AllBeta' : 'AllAlpha';
  const set = settingOf(flags, 'feature-gates', isDefault ? [gate] : [gate, wholesale]);
  return set ?? (isDefault || (flags.component === 'kubelet' && isOnInAFile(group, gate)));
}

function isOnByDefault(gate: Gate, minor: number): boolean {
  if (gate === DRA_GATE) return minor >= STABLE_DRA_MINOR;
  return !isWithin(minor, gate === TAINT_RULES_GATE ? TAINT_RULES_GATED : DRA_FEATURES[gate].gated);
}

/** A kubelet can get its gates from a configuration file or a kubeadm patch too. */
function isOnInAFile({ kubeadm }: MachineGroup, gate: string): boolean {
  const setting = new RegExp(`\\b${gate}["']?\\s*[:=]\\s*true`);
  return valuesAt(kubeadm?.spec, 'files[].content').some(
    ({ value }) => typeof value === 'string' && setting.test(value),
  );
}

/** Reads a flag such as `A=true,B=false`, and returns the value of the first of `keys` that it sets. */
function settingOf(set: FlagSet | undefined, flag: string, keys: readonly string[]): boolean | undefined {
  const text = set?.flags[flag];
  const pairs = (typeof text === 'string' ? text : '').split(',').map((pair) => pair.split('='));
  const settings = new Map(pairs.map(([key, value = '']) => [key.trim(), /^(|1|t|true)$/i.test(value.trim())]));
  return keys.map((key) => settings.get(key)).find((value) => value !== undefined);
}
