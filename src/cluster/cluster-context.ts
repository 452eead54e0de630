import type { PropProblem } from '../core/prop-problems';
import { draSwitches, versionsForKubelets } from '../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { CLUSTER_NAME_LABEL, VENDOR_NAME_LABEL } from '../kubernetes/labels';
import { ClusterApiVersion } from './cluster-api-version';
import type { Configuration } from './configuration';
import type { ClusterApiRenderer } from './model';
import { CONTAINERD_RESTART } from './node/containerd';
import { type Flags, flagValue, pairList } from './node/flags';
import { proxySetup } from './node/http-proxy';
import { mirrorSetup } from './node/registry-mirror';
import type { NodeSetup } from './node/setup';
import { v1beta1 } from './renderers/v1beta1';
import { v1beta2 } from './renderers/v1beta2';
import type { ClusterSettings, PreprovisionedClusterStackProps } from './stack-props';

/** The labels that NKP reads on a Cluster. */
export function vendorLabels(name: string): Record<string, string> {
  return { [VENDOR_NAME_LABEL]: name, 'konvoy.d2iq.io/provider': 'preprovisioned' };
}

const RENDERERS: Readonly<Record<ClusterApiVersion, ClusterApiRenderer>> = { v1beta1, v1beta2 };

/** What the parts of a stack know about their cluster. */
export interface ClusterContext {
  readonly name: string;
  readonly namespace: string;
  readonly props: PreprovisionedClusterStackProps;
  /** The props that `configure()` can add to. Read them from here. */
  readonly settings: Configuration<ClusterSettings>;
  readonly renderer: ClusterApiRenderer;
  readonly podCidrs: string[];
  readonly serviceCidrs: string[];
  /** The SSH key's Secret, for the pools that name no other. */
  readonly sshKeyName: string;
  /** The label that ties an object to the cluster. */
  readonly label: Readonly<Record<string, string>>;
  /** What every node gets before the user's own files and commands. */
  readonly setups: readonly NodeSetup[];
  /** The minors of the pools so far that have machines. */
  readonly poolMinors: Set<number>;
}

export function clusterContext(
  name: string,
  props: PreprovisionedClusterStackProps,
  settings: Configuration<ClusterSettings>,
  sshKeyName: string,
): ClusterContext {
  const {
    namespace = 'default',
    clusterApiVersion: apiVersion = ClusterApiVersion.V1BETA1,
    podCidrs = ['192.168.0.0/16'],
    serviceCidrs = ['10.96.0.0/12'],
    serviceDomain = 'cluster.local',
    registryMirrors = [],
  } = props;
  const clusterAddresses = [props.endpoint.host, ...podCidrs, ...serviceCidrs, '.svc', `.${serviceDomain}`];
  const setups = [
    ...(props.proxy ? [proxySetup(props.proxy, clusterAddresses)] : []),
    ...(registryMirrors.length > 0 ? [mirrorSetup(registryMirrors)] : []),
  ];
  if (setups.some((setup) => setup.restartsContainerd)) setups.push(CONTAINERD_RESTART);
  const label = { [CLUSTER_NAME_LABEL]: name };
  const renderer = RENDERERS[apiVersion];
  return {
    name,
    namespace,
    props,
    settings,
    renderer,
    podCidrs: [...podCidrs],
    serviceCidrs: [...serviceCidrs],
    sshKeyName,
    label,
    setups,
    poolMinors: new Set(),
  };
}

/** The cluster's label, and one more. */
export function labelled({ label }: ClusterContext, key: string, value: string): Record<string, string> {
  return { ...label, [key]: value };
}

/** The flags that the stack's switches ask of the components of one Kubernetes version. */
export interface Switches {
  /** Infinity for a version that cannot be read, which a rule reports. */
  readonly minor: number;
  readonly everyComponent: (settings: ClusterSettings) => Flags;
  readonly apiServer: (own?: Flags) => Flags;
  readonly problems: readonly PropProblem[];
}

export function switchesFor({ props, poolMinors }: ClusterContext, version: string): Switches {
  const { draFeatures = [], dynamicResourceAllocation = draFeatures.length > 0 } = props;
  const minor = parseKubernetesVersion(version)?.minor;
  const problems: PropProblem[] = [];
  let dra: Partial<ReturnType<typeof draSwitches>> = {};
  const refuse = (message: string, fix: string): number =>
    problems.push({ rule: 'unsupported-prop', field: '', message, fix });
  if (dynamicResourceAllocation && minor === undefined) {
    refuse(
      `The switches for Dynamic Resource Allocation depend on the Kubernetes version, and "${version}" is none.`,
      'Write the version itself, since a resolver comes too late for them.',
    );
  } else if (dynamicResourceAllocation && minor !== undefined) {
    try {
      // DRA itself stays on where only a feature is refused, so that no second finding says that it is off.
      dra = draSwitches(minor, []);
      dra = draSwitches(minor, draFeatures);
    } catch (error) {
      refuse((error as Error).message, 'Raise the Kubernetes version, or leave the feature out.');
    }
  }
  return {
    minor: minor ?? Infinity,
    everyComponent: ({ featureGates }) => ({ 'feature-gates': pairList({ ...dra.featureGates, ...featureGates }) }),
    apiServer: (own = {}) => {
      // What the user's own flag decides is not repeated, since a changed flag replaces the machines.
      const decided = String(flagValue(own, 'runtime-config') ?? '')
        .replace(/\s/g, '')
        .split(',');
      const isOpen = (version: string): boolean => {
        const wholesale = ['api/all=true', `api/${/alpha|beta/.exec(version)}=true`];
        return !decided.some((each) => each.split('=')[0] === version || wholesale.includes(each));
      };
      const kept = minor && dra.runtimeConfig ? versionsForKubelets(minor, poolMinors).filter(isOpen) : [];
      const settings = new Set([...(dra.runtimeConfig ?? []), ...kept.map((version) => `${version}=true`)]);
      return { 'runtime-config': [...settings].sort().join(',') };
    },
    problems,
  };
}
