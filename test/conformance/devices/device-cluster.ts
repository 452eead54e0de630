import { type DraFeature, FleetApp, type PreprovisionedClusterStack } from '../../../src';
import { checkApp } from '../../../src/checks/check-app';
import { DRA_FEATURES, draVersionOf, isWithin } from '../../../src/kubernetes/dra-releases';
import { accepted, type ControlPlane, RELEASES, useControlPlane } from '../../support/control-plane';
import { newStack, objectsOf } from '../../support/stack';

export const MINORS = (process.env.DRA_MINORS ?? '1.30,1.34').split(',');

/** A suite for each of the chosen minors that has what it tests. */
export function describeMinors(name: string, has: (minor: number) => boolean, suite: (minor: string) => void): void {
  const minors = MINORS.filter((minor) => has(Number(minor.slice(2))));
  if (minors.length > 0) describe.each(minors)(`${name} on %s`, suite);
  else test.skip(`${name}: no minor in DRA_MINORS has this`, () => undefined);
}

export function everyFeatureOf(minor: string): DraFeature[] {
  return (Object.keys(DRA_FEATURES) as DraFeature[]).filter((each) =>
    isWithin(Number(minor.slice(2)), DRA_FEATURES[each]),
  );
}

/** A real control plane with a scheduler, on the flags that a stack writes, and with nodes that no kubelet runs. */
export class DeviceCluster {
  readonly plane: ControlPlane;
  private readonly version: string;

  constructor(
    readonly minor: string,
    private readonly draFeatures: DraFeature[] = [],
  ) {
    const controlPlane = objectsOf(this.newStack()).find(({ kind }) => kind === 'KubeadmControlPlane');
    const flagsOf = (component: string) =>
      Object.entries(controlPlane.spec.kubeadmConfigSpec.clusterConfiguration[component]?.extraArgs ?? {}).map(
        ([name, value]) => `--${name}=${value}`,
      );
    this.version = draVersionOf(Number(minor.slice(2)));
    this.plane = useControlPlane({ minor, flags: flagsOf('apiServer') });
    beforeAll(() => {
      const controllers = ['resourceclaim', 'deployment', 'replicaset', 'statefulset', 'daemonset', 'job'];
      const only = `--controllers=${controllers.map((each) => `${each}-controller`).join(',')}`;
      this.plane.startComponent('kube-controller-manager', [...flagsOf('controllerManager'), only]);
      this.plane.startComponent('kube-scheduler', flagsOf('scheduler'));
    });
  }

  newStack(): PreprovisionedClusterStack {
    const { minor, draFeatures } = this;
    return newStack(
      { kubernetesVersion: RELEASES[minor], dynamicResourceAllocation: true, draFeatures },
      new FleetApp(),
    );
  }

  /** Creates what a stack's workload holds, which the checks must have passed. */
  async deploy(stack: PreprovisionedClusterStack): Promise<void> {
    const { manifests, findings } = checkApp(stack.node.root);
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    for (const { target, json } of manifests.objects) {
      if (target.name !== stack.clusterName) continue;
      const stored = accepted(await this.plane.create(json as any));
      if (stored.apiVersion.startsWith('resource.k8s.io/')) expect(stored).toMatchObject(json);
    }
  }

  /** Creates a node with the devices of a v1 slice in the shape that this minor takes. */
  async addNode({ metadata, spec }: any): Promise<void> {
    const room = { cpu: '64', memory: '256Gi', pods: '110' };
    const name = spec.nodeName;
    const node = { apiVersion: 'v1', kind: 'Node', metadata: { name, labels: { 'kubernetes.io/hostname': name } } };
    const slice = { ...this.kind('ResourceSlice'), metadata: { name: metadata.name }, ...this.reshaped(spec) };
    accepted(await this.plane.create(slice));
    accepted(await this.plane.create({ ...node, status: { capacity: room, allocatable: room } }));
    accepted(await this.plane.patch(node, { spec: { taints: null } }));
  }

  kind(kind: string, name?: string) {
    return { apiVersion: `resource.k8s.io/${this.version}`, kind, metadata: { name } };
  }

  /** The Pod whose name starts so, once the scheduler has bound it or, if that will do, has refused it. */
  async settled(prefix: string, refusal?: RegExp): Promise<any> {
    let said = '';
    const ask = async () => {
      const { items } = accepted(await this.plane.list({ apiVersion: 'v1', kind: 'Pod' }));
      const pod = items.find(({ metadata }: any) => metadata.name.startsWith(prefix));
      said = pod?.status.conditions?.[0].message ?? '';
      return (pod?.spec.nodeName || refusal?.test(said)) && pod;
    };
    return this.plane.waitFor(`the scheduling of ${prefix}`, ask, 90_000).catch((error) => {
      throw new Error(`${error.message} The scheduler said: ${said || 'nothing'}`);
    });
  }

  /** The devices that a bound Pod's first claim was allocated. */
  async devicesOf(pod: any): Promise<string[]> {
    const [entry] = pod.status.resourceClaimStatuses ?? pod.spec.resourceClaims;
    const claim = accepted(await this.plane.get(this.kind('ResourceClaim', (entry.source ?? entry).resourceClaimName)));
    const { devices, resourceHandles } = claim.status.allocation;
    expect(claim.status.reservedFor.map(({ uid }: any) => uid)).toContain(pod.metadata.uid);
    const results = (devices ?? resourceHandles[0].structuredData).results;
    return results.map((result: any) => result.device ?? result.namedResources.name);
  }

  private reshaped(spec: any): object {
    if (this.version === 'v1alpha2') {
      const instances = spec.devices.map(({ name }: any) => ({ name }));
      return { nodeName: spec.nodeName, driverName: spec.driver, namedResources: { instances } };
    }
    if (this.version === 'v1' || this.version === 'v1beta2') return { spec };
    const bare = (capacity = {}) =>
      Object.fromEntries(Object.entries<any>(capacity).map(([key, { value }]) => [key, value]));
    const devices = spec.devices.map(({ name, attributes, capacity }: any) => ({
      name,
      basic: { attributes, capacity: this.version === 'v1alpha3' ? bare(capacity) : capacity },
    }));
    return { spec: { ...spec, devices } };
  }
}
