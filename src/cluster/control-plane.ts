import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { noteProblems, type PropProblem } from '../core/prop-problems';
import type { Hosts } from '../inputs/inventory';
import { CONTROL_PLANE_LABEL } from '../kubernetes/labels';
import { defaultRenewalDays } from './certificate-renewal';
import { type ClusterContext, labelled, type Switches, switchesFor } from './cluster-context';
import { accessSetups, clashesWith, componentsOf, fixedComponents, storageSetups } from './components';
import { Configuration, Following } from './configuration';
import type { ControlPlaneSettings } from './control-plane-options';
import type { ComponentSettingsModel } from './model';
import { kubeProxySetup } from './node/kube-proxy';
import { kubeVipSetup } from './node/kube-vip';
import type { Merged } from './node/merge';
import { type Nodes, nodesOf, withEffects, withResolvedFiles } from './node/node-model';
import { type NodeTaint, TaintEffect } from './node/node-options';
import { addHealthCheck, addInventory, addMachineTemplate, addSshKey, lifecycleOf } from './pool-parts';
import { unlessBlank } from './renderers/both-versions';
import { CONTROL_PLANE_SETTINGS } from './setting-shapes';
import type { ClusterSettings } from './stack-props';

/** The fewest machines that keep etcd's quorum while one is away. */
const QUORUM_SIZE = 3;

const KUBEADM_TAINT: NodeTaint = { key: 'node-role.kubernetes.io/control-plane' };

/**
 * The control plane of a `PreprovisionedClusterStack`.
 */
export class ControlPlane extends Construct {
  /** @internal */
  public static _create(scope: Construct, cluster: ClusterContext): ControlPlane {
    return new ControlPlane(scope, cluster);
  }

  /**
   * The hosts, spares included.
   */
  public readonly hosts: Hosts;

  /**
   * The KubeadmControlPlane.
   */
  public readonly kubeadmControlPlane: ApiObject;

  /**
   * The PreprovisionedInventory.
   */
  public readonly inventory: ApiObject;

  /**
   * The PreprovisionedMachineTemplate. Its name follows its spec, patches included.
   */
  public readonly machineTemplate: ApiObject;

  /**
   * The MachineHealthCheck, if there is one.
   */
  public readonly healthCheck?: ApiObject;

  /**
   * The ExternalSecret or the encrypted file's object, where the control plane has its own `ssh.privateKey`.
   */
  public readonly sshKeyObject?: ApiObject;

  private readonly settings: Configuration<ControlPlaneSettings>;

  private constructor(scope: Construct, cluster: ClusterContext) {
    super(scope, 'control-plane');
    const { controlPlane: options, kubernetesVersion, endpoint } = cluster.props;
    this.hosts = options.hosts;
    this.settings = new Configuration(this, CONTROL_PLANE_SETTINGS, options);
    const pool = { scope: this, cluster, options, objectName: options.objectName ?? `${cluster.name}-control-plane` };
    const sshKey = addSshKey(pool);
    this.sshKeyObject = sshKey.object;
    this.inventory = addInventory(pool, sshKey.name);
    this.machineTemplate = addMachineTemplate(pool, this.inventory);

    const hosts = options.hosts._entries.length;
    const replicas = options.replicas ?? (hosts >= QUORUM_SIZE ? QUORUM_SIZE : 1);
    const maxSurge = options.maxSurge ?? (hosts > replicas || replicas < QUORUM_SIZE ? 1 : 0);
    const renewalDays =
      options.renewCertificatesBefore?.toDays() ??
      defaultRenewalDays({
        endpointHost: endpoint.host,
        addresses: options.hosts.addresses,
        replicas,
        maxSurge,
        validityDays: options.certificateValidity?.toDays(),
      });

    const switches = switchesFor(cluster, kubernetesVersion);
    const fixed = fixedComponents(cluster);
    const build = nodesBuilder(cluster, switches);
    const nodes = new Following(cluster.settings, this.settings, (stack, own) => {
      const model = build(stack, own);
      return { ...model, problems: [...model.problems, ...droppedTaint(this.settings.merged)] };
    });

    this.kubeadmControlPlane = cluster.renderer.controlPlane(this, {
      metadata: { name: pool.objectName },
      replicas,
      maxSurge,
      certificatesExpiryDays: renewalDays,
      machineLabels: () => unlessBlank(nodes.model.machineLabels),
      machineTemplate: this.machineTemplate,
      components: () => ({ ...fixed, ...nodes.model.components }),
      node: () => withResolvedFiles(nodes.model.node, this.kubeadmControlPlane),
      ...lifecycleOf(options, kubernetesVersion),
    });
    this.node.defaultChild = this.kubeadmControlPlane;
    noteProblems(this.kubeadmControlPlane, switches.problems);
    nodes.reportOn(this.kubeadmControlPlane);
    this.healthCheck = addHealthCheck(pool, labelled(cluster, CONTROL_PLANE_LABEL, ''));
  }

  /**
   * The labels that the program gives the nodes.
   */
  public get nodeLabels(): Record<string, string> {
    return { ...this.settings.value.nodeLabels };
  }

  /**
   * The nodes' taints, each with its effect. Until the program gives any, that is kubeadm's own.
   */
  public get taints(): NodeTaint[] {
    return withEffects(this.settings.value.taints ?? [KUBEADM_TAINT]);
  }

  /**
   * Adds settings for the control plane, at any time before synthesis. The objects come out as if the props had held them.
   * A second value for a setting is a finding. Taints replace kubeadm's own, as in the props, so give
   * `[...controlPlane.taints, yours]`. A call that drops that taint gets the warning `dropped-taint`.
   */
  public configure(options: ControlPlaneSettings): void {
    this.settings.add(this.configure, options, this.kubeadmControlPlane);
  }
}

/** Whoever adds taints, or passes on an empty list, seldom means to take one away. In the props it is a choice. */
function droppedTaint({ value: { taints = [] }, origins }: Merged<ControlPlaneSettings>): PropProblem[] {
  const origin = origins.get('taints');
  const isKept = withEffects(taints).some(
    ({ key, effect }) => key === KUBEADM_TAINT.key && effect !== TaintEffect.PREFER_NO_SCHEDULE,
  );
  if (!origin || origin.isProps || isKept) return [];
  return [
    {
      rule: 'dropped-taint',
      field: '',
      message: `The taints from ${origin.describe()} replace kubeadm's ${KUBEADM_TAINT.key}, which keeps workloads off the control plane.`,
      fix: "To keep it, give [...controlPlane.taints, yours] in that call. To drop it, set taints: [] in the control plane's props.",
    },
  ];
}

function nodesBuilder(
  { props: { endpoint, kubeProxy }, setups }: ClusterContext,
  switches: Switches,
): (stack: ClusterSettings, own: ControlPlaneSettings) => Nodes & { components: ComponentSettingsModel } {
  const { minor, apiServer } = switches;
  return (stack, own) => {
    const layers = [stack, own];
    const everyComponent = switches.everyComponent(stack);
    const storage = storageSetups(own);
    const access = accessSetups(own, minor);
    const nodes = nodesOf({
      minor,
      switches: everyComponent,
      setups: [...setups, ...storage],
      layers,
      pool: own,
      inner: [
        ...access,
        kubeProxy ? kubeProxySetup(kubeProxy, minor, layers) : {},
        endpoint._switchesKubeconfig ? kubeVipSetup(minor) : {},
      ],
    });
    return {
      ...nodes,
      components: componentsOf(own, { everyComponent, apiServer: apiServer(own.apiServerArgs) }, [
        ...storage,
        ...access,
      ]),
      problems: [...nodes.problems, ...clashesWith(access, own)],
    };
  };
}
