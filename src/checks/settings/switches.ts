import { kubernetesRelease, namesIn, type Release, type Topic } from '../../kubernetes/settings';
import { switchOf } from '../../kubernetes/settings/forms';
import { GATE_APIS } from '../../kubernetes/settings/gate-apis';
import { type Fault, Severity } from '../../manifests/fault';
import { childField, objectAt } from '../../support/fields';
import { type NodeView, switchesIn } from '../../views/clusters';
import { missingName, type Problem } from './names';
import type { Reading } from './reading';

// The flags that turn things on and off by name: feature-gates and runtime-config.

const KUBEADM_GATES = 'clusterConfiguration.featureGates';

/** Judges each `key=value` of a flag that the spec sets. */
function pairFaults(
  reading: Reading,
  name: string,
  judge: (release: Release, key: string, value?: string) => Problem | undefined,
): Fault[] {
  const { release } = reading;
  const field = reading.program.flags.get(name)?.field;
  if (!release || !field || !reading.typeOf(name)) return [];
  const pairs = (reading.valueOf(name) ?? '').split(',').flatMap((pair) => (pair ? [pair.split(/=(.*)/s, 2)] : []));
  return pairs.flatMap(([key, value], index) => {
    // Of two mentions, the last one counts.
    if (pairs.slice(index + 1).some(([later]) => later === key) && switchOf(value?.trim()) !== undefined) return [];
    const problem = judge(release, key.trim(), value?.trim());
    return problem ? { field, ...problem } : [];
  });
}

export function refusedGates(reading: Reading): Fault[] {
  const takesPrefix = reading.program.component.startsWith('kube-') && (reading.node.minor ?? 0) > 30;
  const faults = pairFaults(reading, 'feature-gates', (release, key, value = '') =>
    gateProblem(reading, release, takesPrefix ? key.replace(/^kube:/, '') : key, switchOf(value)),
  ).concat(configuredGates(reading));
  return faults.length > 0 ? faults : unmetNeeds(reading);
}

/** The gates in a kubelet's configuration. Its schema reports a value that is no switch. */
function configuredGates(reading: Reading): Fault[] {
  const { release, kubeletConfig } = reading;
  const file = kubeletConfig?.sources.get('featureGates');
  if (!release || !file) return [];
  return Object.entries(objectAt(kubeletConfig?.settings, 'featureGates') ?? {}).flatMap(([gate, value]) => {
    const isOn = reading.program.gates.get(gate) ?? value;
    const problem = typeof isOn === 'boolean' && gateProblem(reading, release, gate, isOn);
    return problem ? { ...problem, field: `${file.field}.content`, message: `${file.path}: ${problem.message}` } : [];
  });
}

function gateProblem({ title, program }: Reading, release: Release, gate: string, isOn?: boolean): Problem | undefined {
  const topic: Topic = program.component === 'etcd' ? 'etcd-gates' : 'gates';
  const state = namesIn(release, topic).get(gate);
  if (!state) return missingName({ title, release }, topic, gate, `feature gate ${gate}`);
  if (isOn === undefined) {
    return {
      message: `${title} exits on a gate that is neither true nor false.`,
      fix: `Use ${gate}=true or ${gate}=false.`,
    };
  }
  const other = isOn ? 'off' : 'on';
  if (state !== `locked-${other}` || program.flags.has('emulated-version')) return undefined;
  return {
    message: `${title} has the feature gate ${gate} locked ${other}, and exits when told otherwise.`,
    fix: 'Remove it.',
  };
}

function unmetNeeds(reading: Reading): Fault[] {
  const { release, title, program } = reading;
  const field = program.flags.get('feature-gates')?.field;
  if (!release || !field || program.component === 'etcd') return [];
  return [...namesIn(release, 'gate-needs').keys()]
    .map((pair) => pair.split(':'))
    .filter(([gate, needed]) => reading.isOn(gate) && reading.isOn(needed) === false)
    .map(([gate, needed]) => ({
      field,
      message: `${title} exits when the feature gate ${gate} is on and ${needed} is off.`,
      fix: `Set ${needed}=true or ${gate}=false.`,
    }));
}

/** The gates of an API server whose API `runtime-config` does not turn on. */
export function unservedApis(reading: Reading): Fault[] {
  const { program, node, release, title } = reading;
  const field = program.flags.get('feature-gates')?.field;
  if (program.component !== 'kube-apiserver' || !field || program.flags.has('emulated-version')) return [];
  const value = reading.valueOf('runtime-config');
  if (value === undefined) return [];
  const apis = switchesIn({ name: 'runtime-config', value });
  return GATE_APIS.flatMap(({ gate, versions, plugin }) => {
    const version = versions[node.minor ?? NaN];
    if (!version || !reading.isOn(gate)) return [];
    if (plugin && reading.holds(`disable-admission-plugins=${plugin}`) !== false) return [];
    const stage = version.includes('alpha') ? 'api/alpha' : 'api/beta';
    const hasResource = [...apis].some(([key, isOn]) => isOn && key.startsWith(`${version}/`));
    if (hasResource || (apis.get(version) ?? apis.get(stage) ?? apis.get('api/all'))) return [];
    return {
      field,
      message: `With the feature gate ${gate}, ${title} needs the API ${version}, which is off. It exits or never gets ready.`,
      fix: `Add ${version}=true to runtime-config, or set ${gate}=false.`,
      // No real program has shown us these.
      severity: plugin || release?.isRead ? Severity.WARNING : Severity.ERROR,
    };
  });
}

export function refusedKubeadmGates({ spec, minor, isControlPlane }: NodeView): Fault[] {
  const release = kubernetesRelease(minor);
  if (!release || !isControlPlane) return [];
  return Object.keys(objectAt(spec, KUBEADM_GATES) ?? {})
    .filter((gate) => !namesIn(release, 'kubeadm-gates').has(gate))
    .map((gate) => {
      const field = childField(KUBEADM_GATES, gate);
      const title = `kubeadm ${release.name}`;
      if (!namesIn(release, 'gates').has(gate))
        return { field, ...missingName({ title, release }, 'kubeadm-gates', gate, `feature gate ${gate}`) };
      return {
        field,
        message: `${gate} is a gate of the components. This field holds kubeadm's own gates, and ${title} exits on any other.`,
        fix: "Use the stack's featureGates, or each component's feature-gates flag.",
      };
    });
}

export function refusedApiVersions(reading: Reading): Fault[] {
  const { title } = reading;
  return pairFaults(reading, 'runtime-config', (release, key, value = '') => {
    const isStage = /^api\/(all|ga|beta|alpha)$/.test(key);
    if (isStage ? !/^(true|false)$/.test(value) : value !== '' && switchOf(value) === undefined) {
      return {
        message: `${title} exits on a key of --runtime-config that is neither true nor false.`,
        fix: `Use ${key}=true or ${key}=false.`,
      };
    }
    if (isStage || /^(api\/legacy$|(api\/|\/)?v1(\/|$))/.test(key)) return undefined;
    const [, version] = /^([^/]*\/[^/]*)(\/[^/A-Z]*)?$/.exec(key) ?? [];
    if (!version) {
      return {
        message: `${title} exits on ${key} in --runtime-config.`,
        fix: 'Use group/version, or group/version/resources in lower case.',
      };
    }
    if (namesIn(release, 'api-versions').has(version)) return undefined;
    return missingName({ title, release }, 'api-versions', version, `API version ${version} in --runtime-config`);
  });
}
