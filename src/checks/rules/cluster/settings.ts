import { FIRST_MINOR, kubernetesRelease, LAST_MINOR } from '../../../kubernetes/settings';
import type { Fault } from '../../../manifests/fault';
import { derived } from '../../../support/on-first-use';
import { machineGroups, nodeOf, type NodeView } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { absentFlags, misspeltFlags } from '../../settings/names';
import { etcdSeriesOf, Reading } from '../../settings/reading';
import { refusedApiVersions, refusedGates, refusedKubeadmGates, unservedApis } from '../../settings/switches';
import { refusedValues } from '../../settings/values';
import { nodeFaults } from './kubeadm-faults';

// The rules that read the table in src/kubernetes/settings/.

const readingsOf = derived((node: NodeView) => node.programs.map((program) => new Reading(node, program)));

/** A control plane repeats the kubelet's flags for init and join. One finding is enough. */
function programFaults(node: NodeView, ...checks: ((reading: Reading) => Fault[])[]): Fault[] {
  const seen = new Set<string>();
  return readingsOf(node)
    .flatMap((reading) => checks.flatMap((check) => check(reading)))
    .filter(({ message }) => !seen.has(message) && seen.add(message));
}

export const refusedFlag: IRule = {
  id: 'refused-flag',
  severity: Severity.ERROR,
  summary: 'The kubelet, the control plane and etcd get no flag, value or pair of flags that makes their version exit.',
  check: (manifests) =>
    nodeFaults(manifests, (node) => programFaults(node, absentFlags, refusedValues, refusedApiVersions)),
};

export const misspeltFlag: IRule = {
  id: 'misspelt-flag',
  severity: Severity.ERROR,
  summary:
    'A flag that its program lacks is not a near miss for one that it has. On a version whose programs we did not run, it is a warning.',
  check: (manifests) => nodeFaults(manifests, (node) => programFaults(node, misspeltFlags)),
};

export const refusedGate: IRule = {
  id: 'refused-gate',
  severity: Severity.ERROR,
  summary:
    "Each feature gate, kubeadm's included, exists in its program's version, is not locked, and has the gates and the API that it needs.",
  check: (manifests) =>
    nodeFaults(manifests, (node) => [...programFaults(node, refusedGates, unservedApis), ...refusedKubeadmGates(node)]),
};

export const sharedPlaceholder: IRule = {
  id: 'shared-placeholder',
  severity: Severity.ERROR,
  summary: 'A flag that all control plane machines share holds no placeholder for one machine.',
  check: (manifests) =>
    nodeFaults(manifests, ({ programs }) =>
      programs
        .filter(({ component }) => component !== 'kubelet')
        .flatMap(({ flags }) => [...flags.values()])
        .flatMap(({ name, value = '', field }) => {
          const [placeholder] = /\{\{-?\s*(\.ProviderID|ds\.|v1\.|local_hostname)[^{}]*\}\}/.exec(value) ?? [];
          if (!field || !placeholder) return [];
          return {
            field,
            message: `kubeadm stores --${name} in the cluster as the first machine filled in ${placeholder}, so the other machines get that machine's value.`,
            fix: 'Remove the flag, or set it in a kubeadm patch, which each machine fills in for itself.',
          };
        }),
    ),
};

export const uncheckedVersion: IRule = {
  id: 'unchecked-version',
  severity: Severity.WARNING,
  summary: 'Kubernetes and etcd have versions whose settings we know.',
  check: (manifests) => [
    ...machineGroups(manifests).flatMap((group) => {
      const { minor, version } = nodeOf(group) ?? {};
      if (minor === undefined || kubernetesRelease(minor)) return [];
      return {
        object: group.object,
        field: group.versionField,
        message: `We know the settings of Kubernetes 1.${FIRST_MINOR} to 1.${LAST_MINOR}. For ${version}, nothing checked flags and their values, feature gates, admission plugins or runtime-config.`,
        fix:
          minor > LAST_MINOR
            ? 'Make sure that this version exists, and update cdk8s-preprovisioned.'
            : 'Try a change of these on a spare host first, or upgrade Kubernetes.',
      };
    }),
    ...nodeFaults(manifests, (node) =>
      readingsOf(node).flatMap(({ program, release }) => {
        const hasFlags = [...program.flags.values()].some(({ field }) => field);
        if (release || !hasFlags || !kubernetesRelease(node.minor)) return [];
        return {
          field: program.field,
          message: `We do not know the settings of etcd ${etcdSeriesOf(node) ?? 'with this image tag'}, so nothing checked these flags.`,
          fix: 'Try a change of them on a spare host first.',
        };
      }),
    ),
  ],
};
