import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { noteProblems } from '../core/prop-problems';
import type { Hosts } from '../inputs/inventory';
import { CONTROL_PLANE_LABEL } from '../kubernetes/labels';
import { defaultRenewalDays } from './certificate-renewal';
import { type ClusterContext, labelled, switchesFor } from './cluster-context';
import { accessSetups, clashesWith, componentsOf, storageSetups } from './components';
import type { ControlPlaneOptions } from './control-plane-options';
import { kubeProxySetup } from './node/kube-proxy';
import { kubeVipSetup } from './node/kube-vip';
import { nodesOf, withEffects } from './node/node-model';
import type { NodeTaint } from './node/node-options';
import { addHealthCheck, addInventory, addMachineTemplate, addSshKey, lifecycleOf } from './pool-parts';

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

  private readonly options: ControlPlaneOptions;

  private constructor(scope: Construct, cluster: ClusterContext) {
    super(scope, 'control-plane');
    const { controlPlane: options, kubernetesVersion, endpoint, kubeProxy } = cluster.props;
    this.hosts = options.hosts;
    this.options = options;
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
    const { minor } = switches;
    const layers = [cluster.props, options];
    const storage = storageSetups(options);
    const access = accessSetups(options, minor);
    const { node, machineLabels, problems } = nodesOf({
      minor,
      switches: switches.everyComponent,
      setups: [...cluster.setups, ...storage],
      layers,
      pool: options,
      inner: [
        ...access,
        kubeProxy ? kubeProxySetup(kubeProxy, minor, layers) : {},
        endpoint._switchesKubeconfig ? kubeVipSetup(minor) : {},
      ],
    });

    this.kubeadmControlPlane = cluster.renderer.controlPlane(this, {
      metadata: { name: pool.objectName },
      replicas,
      maxSurge,
      certificatesExpiryDays: renewalDays,
      machineLabels: Object.keys(machineLabels).length > 0 ? machineLabels : undefined,
      machineTemplate: this.machineTemplate,
      components: componentsOf(cluster, switches, [...storage, ...access]),
      node,
      ...lifecycleOf(options, kubernetesVersion),
    });
    this.node.defaultChild = this.kubeadmControlPlane;
    noteProblems(this.kubeadmControlPlane, [...switches.problems, ...problems, ...clashesWith(access, options)]);
    this.healthCheck = addHealthCheck(pool, labelled(cluster, CONTROL_PLANE_LABEL, ''));
  }

  /**
   * The labels that the program gives the nodes.
   */
  public get nodeLabels(): Record<string, string> {
    return { ...this.options.nodeLabels };
  }

  /**
   * The nodes' taints, each with its effect. Until the program gives any, that is kubeadm's own.
   */
  public get taints(): NodeTaint[] {
    return withEffects(this.options.taints ?? [KUBEADM_TAINT]);
  }
}
