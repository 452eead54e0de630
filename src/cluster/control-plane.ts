import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { noteProblems } from '../core/prop-problems';
import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { CONTROL_PLANE_LABEL } from '../kubernetes/labels';
import { defaultRenewalDays } from './certificate-renewal';
import { type ClusterContext, labelled, switchesFor } from './cluster-context';
import { apiServerSetups, componentsOf } from './components';
import { kubeVipSetup } from './node/kube-vip';
import { nodesOf } from './node/node-model';
import { addHealthCheck, addInventory, addMachineTemplate, addSshKey, lifecycleOf } from './pool-parts';

/** The fewest machines that keep etcd's quorum while one is away. */
const QUORUM_SIZE = 3;

/**
 * The control plane of a `PreprovisionedClusterStack`.
 */
export class ControlPlane extends Construct {
  /** @internal */
  public static _create(scope: Construct, cluster: ClusterContext): ControlPlane {
    return new ControlPlane(scope, cluster);
  }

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

  private constructor(scope: Construct, cluster: ClusterContext) {
    super(scope, 'control-plane');
    const { controlPlane: options, kubernetesVersion, endpoint } = cluster.props;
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
    const apiServer = apiServerSetups(options);
    const minor = parseKubernetesVersion(kubernetesVersion)?.minor ?? Infinity;
    const { node, machineLabels, problems } = nodesOf({
      switches: switches.everyComponent,
      setups: [...cluster.setups, ...apiServer],
      stack: cluster.props,
      pool: options,
      innermost: endpoint._switchesKubeconfig ? kubeVipSetup(minor) : undefined,
    });

    this.kubeadmControlPlane = cluster.renderer.controlPlane(this, {
      metadata: { name: pool.objectName },
      replicas,
      maxSurge,
      certificatesExpiryDays: renewalDays,
      machineLabels: Object.keys(machineLabels).length > 0 ? machineLabels : undefined,
      machineTemplate: this.machineTemplate,
      components: componentsOf(cluster, switches, apiServer),
      node,
      ...lifecycleOf(options, kubernetesVersion),
    });
    this.node.defaultChild = this.kubeadmControlPlane;
    noteProblems(this.kubeadmControlPlane, [...switches.problems, ...problems]);
    this.healthCheck = addHealthCheck(pool, labelled(cluster, CONTROL_PLANE_LABEL, ''));
  }
}
