import type { ApiObject, Duration } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { hostsGiven } from '../checks/rules/props/empty-pool';
import { nameByContent, type PinnedName } from '../core/content-name';
import { pruneAllowed } from '../core/notes';
import { editPods, WORKLOAD, type WorkloadOptions } from '../core/pod-edits';
import { noteProblems, type PropProblem } from '../core/prop-problems';
import { refuseMisfit, struct } from '../core/prop-shape';
import type { Hosts } from '../inputs/inventory';
import { DEPLOYMENT_NAME_LABEL } from '../kubernetes/labels';
import { attraction } from './attraction';
import { type ClusterContext, labelled, switchesFor } from './cluster-context';
import { Configuration, Following } from './configuration';
import { nodesOf, withEffects, withResolvedFiles } from './node/node-model';
import type { NodeTaint, PoolSettings } from './node/node-options';
import type { PoolOptions } from './pool-options';
import { addHealthCheck, addInventory, addMachineTemplate, addSshKey, lifecycleOf } from './pool-parts';
import { POOL_SETTINGS } from './setting-shapes';

/**
 * Which machines go first when a pool shrinks, after those marked for deletion and the unhealthy ones.
 */
export enum DeletionOrder {
  /**
   * Any.
   */
  RANDOM = 'Random',

  /**
   * The youngest.
   */
  NEWEST = 'Newest',

  /**
   * The oldest.
   */
  OLDEST = 'Oldest',
}

/**
 * The hosts and settings of a worker pool.
 */
export interface WorkerPoolOptions extends PoolOptions {
  /**
   * How many hosts to leave without a machine. A spare lets a rollout add a machine before it removes one.
   *
   * @default 0
   */
  readonly spares?: number;

  /**
   * The pool's Kubernetes version. While it is behind the control plane's minor, the pool cannot get a new machine.
   *
   * @default - the stack's `workerKubernetesVersion`
   */
  readonly kubernetesVersion?: string;

  /**
   * How many machines a rollout may remove before their replacements are ready.
   *
   * @default - 0 when the pool can surge, else 1
   */
  readonly maxUnavailable?: number;

  /**
   * How long a new node must be ready before a rollout goes on.
   *
   * @default - no wait
   */
  readonly minReady?: Duration;

  /**
   * Which machines go first when the pool shrinks.
   *
   * @default DeletionOrder.RANDOM
   */
  readonly deletionOrder?: DeletionOrder;

  /**
   * Keeps the name that the KubeadmConfigTemplate has on a running cluster.
   *
   * @default - `objectName` and a hash of the spec
   */
  readonly bootstrapTemplateName?: PinnedName;

  /**
   * Lets Flux or Argo CD delete the pool, and so wipe its hosts, once it leaves the tree. Its inventory and templates
   * stay guarded, since Cluster API needs them to clean the hosts.
   *
   * @default false
   */
  readonly allowPrune?: boolean;
}

/**
 * A group of worker nodes that share their settings. Make one with `addWorkerPool`.
 */
export class WorkerPool extends Construct {
  /** @internal */
  public static _create(
    scope: Construct,
    name: string,
    cluster: ClusterContext,
    options: WorkerPoolOptions,
  ): WorkerPool {
    return new WorkerPool(scope, name, cluster, options);
  }

  /**
   * The name that `addWorkerPool` was given.
   */
  public readonly name: string;

  /**
   * The hosts, spares included.
   */
  public readonly hosts: Hosts;

  /**
   * The MachineDeployment.
   */
  public readonly machineDeployment: ApiObject;

  /**
   * The PreprovisionedInventory.
   */
  public readonly inventory: ApiObject;

  /**
   * The PreprovisionedMachineTemplate. Its name follows its spec, patches included.
   */
  public readonly machineTemplate: ApiObject;

  /**
   * The KubeadmConfigTemplate. Its name follows its spec, patches included.
   */
  public readonly bootstrapTemplate: ApiObject;

  /**
   * The MachineHealthCheck, if there is one.
   */
  public readonly healthCheck?: ApiObject;

  /**
   * The ExternalSecret or the encrypted file's object, where the pool has its own `ssh.privateKey`.
   */
  public readonly sshKeyObject?: ApiObject;

  private readonly settings: Configuration<PoolSettings>;
  private readonly clusterName: string;

  private constructor(scope: Construct, name: string, cluster: ClusterContext, options: WorkerPoolOptions) {
    super(scope, name);
    this.name = name;
    this.clusterName = cluster.name;
    this.hosts = options.hosts;
    this.settings = new Configuration(this, POOL_SETTINGS, options);
    if (options.allowPrune !== undefined) pruneAllowed.attach(this, options.allowPrune);
    const { props, renderer, label } = cluster;
    const objectName = options.objectName ?? `${cluster.name}-${name}`;
    const pool = { scope: this, cluster, options, objectName };
    const sshKey = addSshKey(pool);
    this.sshKeyObject = sshKey.object;
    this.inventory = addInventory(pool, sshKey.name);
    this.machineTemplate = addMachineTemplate(pool, this.inventory);

    const version = options.kubernetesVersion ?? props.workerKubernetesVersion ?? props.kubernetesVersion;
    const switches = switchesFor(cluster, version);
    const nodes = new Following(cluster.settings, this.settings, (stack, own) =>
      nodesOf({
        minor: switches.minor,
        switches: switches.everyComponent(stack),
        setups: cluster.setups,
        layers: [stack, own],
        pool: own,
      }),
    );
    const bootstrapTemplate = renderer.bootstrapTemplate(this, { name: objectName }, () =>
      withResolvedFiles(nodes.model.node, this.bootstrapTemplate),
    );
    nameByContent(bootstrapTemplate, { pin: options.bootstrapTemplateName });
    this.bootstrapTemplate = bootstrapTemplate;

    const hosts = options.hosts._entries.length;
    const replicas = options.replicas ?? Math.max(0, hosts - (options.spares ?? 0));
    if (replicas > 0 && !cluster.poolMinors.has(switches.minor)) {
      cluster.poolMinors.add(switches.minor);
      // The control plane keeps serving the version in which older kubelets read claims.
      if (version !== props.kubernetesVersion) cluster.settings.followers.forEach((follow) => follow());
    }
    const maxSurge = options.maxSurge ?? (hosts > replicas ? 1 : 0);
    const selector = labelled(cluster, DEPLOYMENT_NAME_LABEL, objectName);
    this.machineDeployment = renderer.machineDeployment(this, {
      metadata: { name: objectName, labels: label },
      clusterName: cluster.name,
      replicas,
      maxSurge,
      maxUnavailable: options.maxUnavailable ?? (maxSurge > 0 ? 0 : 1),
      minReady: options.minReady?.toSeconds(),
      deletionOrder: options.deletionOrder,
      selector,
      machineLabels: () => ({ ...nodes.model.machineLabels, ...selector }),
      machineTemplate: this.machineTemplate,
      bootstrapTemplate,
      ...lifecycleOf(options, version),
    });
    this.node.defaultChild = this.machineDeployment;
    if (options.replicas === undefined) hostsGiven.attach(this.machineDeployment, hosts);
    noteProblems(this.machineDeployment, [
      // The control plane has already said what its own version lacks.
      ...(version === props.kubernetesVersion ? [] : switches.problems),
      ...spareProblems(options, hosts),
    ]);
    nodes.reportOn(this.machineDeployment);
    this.healthCheck = addHealthCheck(pool, selector);
  }

  /**
   * The labels that the program gives the nodes.
   */
  public get nodeLabels(): Record<string, string> {
    return { ...this.settings.value.nodeLabels };
  }

  /**
   * The nodes' taints, each with its effect.
   */
  public get taints(): NodeTaint[] {
    return withEffects(this.settings.value.taints ?? []);
  }

  /**
   * Adds settings for the pool's nodes, at any time before synthesis. The objects come out as if the props had held them.
   * A second value for a setting is a finding.
   */
  public configure(options: PoolSettings): void {
    this.settings.add(this.configure, options, this.machineDeployment);
  }

  /**
   * Gives a workload's Pods this pool's labels as a node selector, and tolerations for its taints. They can also run in any
   * other pool that has all of those labels, so give this one a label of its own. Only a DaemonSet tolerates a taint
   * that holds Pods back until the node is ready, such as `node.cilium.io/agent-not-ready`.
   *
   * This happens at synthesis, after the workload's own patches. It cannot reach a Pod that an operator makes without a
   * template, such as a RayJob's default submitter.
   *
   * @param workload an `ApiObject` or a cdk8s-plus construct under the stack's `workload`
   * @param options which of its Pods
   */
  public attract(workload: IConstruct, options: WorkloadOptions = {}): void {
    refuseMisfit(`${this.node.path}: attract`, struct(WORKLOAD), options);
    editPods(this, 'attract', workload, attraction(this, this.clusterName, options));
  }
}

function spareProblems({ spares = 0, replicas }: WorkerPoolOptions, hosts: number): PropProblem[] {
  if (replicas !== undefined || (Number.isInteger(spares) && spares >= 0 && spares <= hosts)) return [];
  const message = `A pool of ${hosts} hosts cannot keep ${spares} of them spare.`;
  return [
    { rule: 'invalid-prop', field: 'spec.replicas', message, fix: `Use a whole number of spares from 0 to ${hosts}.` },
  ];
}
