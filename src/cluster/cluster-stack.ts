import { type ApiObject, Chart } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { PreprovisionedCluster } from '../../imports/preprovisioned_v1alpha1';
import { Checks } from '../checks/checks';
import { renderingChart } from '../checks/validation';
import { plainToJson } from '../core/chart-json';
import { ensureNamespace } from '../core/namespaces';
import { pruneAllowed } from '../core/notes';
import { enclosing, narrowInstanceOf } from '../core/own-class';
import { noteUnknownProps, within } from '../core/prop-shape';
import { NETWORK_ANNOTATION, NKP_ANNOTATION } from '../kubernetes/labels';
import { declareTarget, type ICluster, MANAGEMENT, placement } from '../manifests/target';
import { UserError } from '../support/user-error';
import { Addon, type AddonOptions } from './addons/addon';
import { type ClusterContext, clusterContext, vendorLabels } from './cluster-context';
import { Configuration } from './configuration';
import { ControlPlane } from './control-plane';
import type { ControlPlaneEndpoint } from './control-plane-endpoint';
import { stackShape, workerPoolShape } from './prop-shapes';
import { CLUSTER_SETTINGS } from './setting-shapes';
import { keySecret } from './ssh-key-secret';
import type { ClusterSettings, PreprovisionedClusterStackProps } from './stack-props';
import { WorkerPool, type WorkerPoolOptions } from './worker-pool';

/**
 * A Kubernetes cluster on hosts that already exist: the Cluster API objects that create it, wired together.
 */
export class PreprovisionedClusterStack extends Chart implements ICluster {
  /**
   * The stack that a construct is in, under its `workload` too. It throws when there is none.
   *
   * @jsii ignore
   */
  public static override of(c: IConstruct): PreprovisionedClusterStack {
    return enclosing(PreprovisionedClusterStack, c);
  }

  /**
   * The cluster's name.
   */
  public readonly clusterName: string;

  /**
   * The control plane's Kubernetes version, without a leading `v`.
   */
  public readonly kubernetesVersion: string;

  /**
   * Where nodes and clients reach the API server.
   */
  public readonly endpoint: ControlPlaneEndpoint;

  /**
   * The Cluster.
   */
  public readonly cluster: ApiObject;

  /**
   * The PreprovisionedCluster.
   */
  public readonly preprovisionedCluster: ApiObject;

  /**
   * The Namespace, unless it is a built-in one or `createNamespace` is false. Stacks in one namespace share it.
   */
  public readonly namespaceObject?: ApiObject;

  /**
   * The control plane and its objects.
   */
  public readonly controlPlane: ControlPlane;

  /**
   * The ExternalSecret or the encrypted file's object, where the stack has an `ssh.privateKey`.
   */
  public readonly sshKeyObject?: ApiObject;

  private readonly context: ClusterContext;
  private workloadChart?: Chart;

  constructor(scope: Construct, id: string, props: PreprovisionedClusterStackProps) {
    super(scope, nameOf('A cluster', id), { namespace: props?.namespace ?? 'default', labels: props?.labels });
    const unknown = this.inContext(() => stackShape(props, ''));
    if (props.selfManaged && props.management) {
      throw new UserError(`${this.node.path}: A self-managed cluster cannot have a management cluster too.`);
    }
    const { clusterName: name = id, namespace = 'default' } = props;
    this.clusterName = name;
    this.kubernetesVersion = props.kubernetesVersion.replace(/^v/, '');
    this.endpoint = props.endpoint;

    Checks.of(this);
    const management = props.selfManaged ? name : (props.management?.clusterName ?? MANAGEMENT);
    placement.attach(this, { target: management, creates: name });
    pruneAllowed.attach(this, props.allowPrune ?? false);
    declareTarget({
      target: { name, kubernetesVersion: this.kubernetesVersion, olm: props.olm?.id },
      construct: this,
      delivery: props.delivery,
      createdIn: { target: management, namespace },
    });
    this.namespaceObject = props.createNamespace === false ? undefined : ensureNamespace(this, namespace);

    const sshKey = this.inContext(() => keySecret(this, props.ssh ?? {}, namespace, `${name}-ssh-key`));
    this.sshKeyObject = sshKey.object;
    const settings = new Configuration(this, CLUSTER_SETTINGS, props);
    this.context = this.inContext(() => clusterContext(name, props, settings, sshKey.name));
    const { renderer, podCidrs, serviceCidrs } = this.context;

    const { host, port, networkInterface } = props.endpoint;
    this.preprovisionedCluster = new PreprovisionedCluster(this, 'PreprovisionedCluster', {
      metadata: { name },
      spec: {
        controlPlaneEndpoint: { host, port },
        virtualIp: networkInterface === undefined ? undefined : { interface: networkInterface },
      },
    });
    this.controlPlane = this.inContext(() => ControlPlane._create(this, this.context));
    const annotations = {
      ...(props.network && { [NETWORK_ANNOTATION]: props.network }),
      ...(props.nkp && { [NKP_ANNOTATION]: props.nkp.version }),
    };
    this.cluster = renderer.cluster(this, {
      metadata: { name, labels: Object.assign(vendorLabels(name), props.clusterLabels), annotations },
      endpoint: { host, port },
      podCidrs,
      serviceCidrs,
      serviceDomain: props.serviceDomain,
      // GitOps would hold a written `false` against the pause that `clusterctl move` sets.
      paused: props.paused || undefined,
      infrastructure: this.preprovisionedCluster,
      controlPlane: this.controlPlane.kubeadmControlPlane,
    });
    noteUnknownProps(this.cluster, unknown);
  }

  /**
   * The addresses of Pods.
   */
  public get podCidrs(): string[] {
    return [...this.context.podCidrs];
  }

  /**
   * The addresses of Services.
   */
  public get serviceCidrs(): string[] {
    return [...this.context.serviceCidrs];
  }

  /**
   * The worker pools so far, in the order in which they were added.
   */
  public get workerPools(): WorkerPool[] {
    return this.node.children.filter((child) => child instanceof WorkerPool);
  }

  /**
   * The scope for what runs on this cluster. It inherits neither the stack's namespace nor its labels.
   */
  public get workload(): Chart {
    if (!this.workloadChart) {
      // cdk8s makes a chart depend on the charts directly below it, so depending on the stack would be a cycle.
      const holder = new Construct(this, 'Workload');
      placement.attach(holder, { target: this.clusterName });
      pruneAllowed.attach(holder, false);
      this.workloadChart = new Chart(holder, 'Default');
    }
    return this.workloadChart;
  }

  /**
   * Adds settings for every node, those of later pools too, at any time before synthesis. The objects come out as if the props had held them.
   * A second value for a setting is a finding.
   */
  public configure(options: ClusterSettings): void {
    this.context.settings.add(this.configure, options, this.cluster);
  }

  /**
   * Adds a pool of worker nodes.
   *
   * @param name the pool's name, unique in the cluster. Renaming a pool deletes it and makes another.
   */
  public addWorkerPool(name: string, options: WorkerPoolOptions): WorkerPool {
    return this.inContext(() => {
      const unknown = within(`pool ${nameOf('A pool', name)}`, () => workerPoolShape(options, ''));
      if (this.node.tryFindChild(name)) throw new UserError(`The name ${name} is taken. Give the pool another.`);
      const pool = WorkerPool._create(this, name, this.context, options);
      noteUnknownProps(pool.machineDeployment, unknown);
      return pool;
    });
  }

  /**
   * Adds objects that Cluster API applies to the new cluster before any node is ready, such as its CNI.
   *
   * @param name the addon's name, unique among the cluster's addons
   */
  public addAddon(name: string, options: AddonOptions): Addon {
    return this.inContext(() => Addon._create(this, nameOf('An addon', name), this.context, options));
  }

  /**
   * Checks the app and renders the stack's own objects.
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the signature is Chart's
  public override toJson(): any[] {
    return renderingChart(this, () => super.toJson());
  }

  /** Says which stack an error comes from, since a fleet makes them in a loop. */
  private inContext<T>(work: () => T): T {
    return within(this, work);
  }
}

narrowInstanceOf(PreprovisionedClusterStack);
plainToJson.add(PreprovisionedClusterStack.prototype.toJson);

function nameOf(what: string, name: string): string {
  if (typeof name !== 'string' || name === '') throw new UserError(`${what} needs a name, before its props.`);
  return name;
}
