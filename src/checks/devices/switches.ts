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
import {
  clusters,
  type ClusterView,
  type MachineGroup,
  type Program,
  programOf,
  programsOf,
  switchesIn,
} from '../../views/clusters';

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
    (group.kubeadm ? programsOf(group.kubeadm.shared) : [])
      .filter((program) => needing.test(program.component) && !isOn(group, program, gate))
      .map(({ component }) => (component === 'kubelet' ? `the kubelets of ${group.object.name}` : component)),
  );
  return [...new Set(lacking)];
}

/** Whether the kubelets of a group are known to have a gate on. */
export function kubeletsHave(group: MachineGroup, gate: Gate): boolean {
  const kubelet = group.kubeadm && programOf(group.kubeadm.shared, 'kubelet');
  return kubelet !== undefined && isOn(group, kubelet, gate);
}

/** Whether a cluster's API server has been told to serve a version such as `resource.k8s.io/v1beta1`. */
export function isApiOn({ controlPlane }: ClusterView, apiVersion: string): boolean {
  const flags = controlPlane?.kubeadm && programOf(controlPlane.kubeadm.shared, 'kube-apiserver')?.flags;
  const stage = /alpha|beta/.exec(apiVersion)?.[0] ?? 'ga';
  return firstOf(switchesIn(flags?.get('runtime-config')), [apiVersion, `api/${stage}`, 'api/all']) ?? stage === 'ga';
}

function isOn(group: MachineGroup, program: Program, gate: Gate): boolean {
  const minor = parseKubernetesVersion(group.version)?.minor;
  if (minor === undefined) return true;
  const isDefault = isOnByDefault(gate, minor);
  const wholesale = minor >= (FIRST_BETA_MINORS[gate] ?? Infinity) ? 'AllBeta' : 'AllAlpha';
  const set = firstOf(program.gates, isDefault ? [gate] : [gate, wholesale]);
  return set ?? (isDefault || (program.component === 'kubelet' && isOnInAFile(group, gate)));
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

/** The value of the first of `keys` that is set. */
function firstOf(switches: ReadonlyMap<string, boolean>, keys: readonly string[]): boolean | undefined {
  return keys.map((key) => switches.get(key)).find((value) => value !== undefined);
}
