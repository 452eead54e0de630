import { type ApiObject, Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { PreprovisionedCluster } from '../../imports/preprovisioned_v1alpha1';
import { Checks } from '../checks/checks';
import { renderingChart } from '../checks/validation';
import { Hosts } from '../inputs/inventory';
import { ensureNamespace } from '../manifests/namespaces';
import { pruneAllowed } from '../manifests/notes';
import { declareTarget, type ICluster, MANAGEMENT, placement } from '../manifests/target';
import { Addon, type AddonOptions } from './addons/addon';
import { type ClusterContext, clusterContext, VENDOR_NAME_LABEL } from './cluster-context';
import { ControlPlane } from './control-plane';
import { ControlPlaneEndpoint } from './control-plane-endpoint';
import { keySecret } from './ssh-key-secret';
import type { PreprovisionedClusterStackProps } from './stack-props';
import { WorkerPool, type WorkerPoolOptions } from './worker-pool';

/**
 * A Kubernetes cluster on hosts that already exist: the Cluster API objects that create it, wired together.
 */
export class PreprovisionedClusterStack extends Chart implements ICluster {
  /**
   * The cluster's name.
   */
  public readonly clusterName: string;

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
    super(scope, id, { namespace: props.namespace ?? 'default', labels: props.labels });
    this.refuseMeaningless(props);
    const { clusterName: name = id, namespace = 'default' } = props;
    this.clusterName = name;

    Checks.of(this);
    const management = props.selfManaged ? name : (props.management?.clusterName ?? MANAGEMENT);
    placement.attach(this, { target: management, creates: name });
    pruneAllowed.attach(this, props.allowPrune ?? false);
    declareTarget({
      target: { name, kubernetesVersion: props.kubernetesVersion.replace(/^v/, ''), olm: props.olm?.id },
      construct: this,
      delivery: props.delivery,
      createdIn: { target: management, namespace },
    });
    this.namespaceObject = props.createNamespace === false ? undefined : ensureNamespace(this, namespace);

    const sshKey = this.inContext(() => keySecret(this, props.ssh ?? {}, namespace, `${name}-ssh-key`));
    this.sshKeyObject = sshKey.object;
    this.context = this.inContext(() => clusterContext(name, props, sshKey.name));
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
    const vendorLabels = { [VENDOR_NAME_LABEL]: name, 'konvoy.d2iq.io/provider': 'preprovisioned' };
    this.cluster = renderer.cluster(this, {
      metadata: { name, labels: { ...vendorLabels, ...props.clusterLabels } },
      endpoint: { host, port },
      podCidrs,
      serviceCidrs,
      serviceDomain: props.serviceDomain,
      // GitOps would hold a written `false` against the pause that `clusterctl move` sets.
      paused: props.paused || undefined,
      infrastructure: this.preprovisionedCluster,
      controlPlane: this.controlPlane.kubeadmControlPlane,
    });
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
   * Adds a pool of worker nodes.
   *
   * @param name the pool's name, unique in the cluster. Renaming a pool deletes it and makes another.
   */
  public addWorkerPool(name: string, options: WorkerPoolOptions): WorkerPool {
    return this.inContext(() => {
      if (!(options?.hosts instanceof Hosts)) throw new Error(`The pool ${name} needs hosts, such as Hosts.of([...]).`);
      if (this.node.tryFindChild(name)) throw new Error(`The name ${name} is taken. Give the pool another.`);
      return WorkerPool._create(this, name, this.context, options);
    });
  }

  /**
   * Adds objects that Cluster API applies to the new cluster before any node is ready, such as its CNI.
   *
   * @param name the addon's name, unique among the cluster's addons
   */
  public addAddon(name: string, options: AddonOptions): Addon {
    return this.inContext(() => Addon._create(this, name, this.context, options));
  }

  /**
   * Checks the app and renders the stack's own objects.
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the signature is Chart's
  public override toJson(): any[] {
    return renderingChart(this, () => super.toJson());
  }

  private refuseMeaningless(props: PreprovisionedClusterStackProps): void {
    const refusals: [boolean, string][] = [
      [typeof props.kubernetesVersion !== 'string', 'kubernetesVersion must be a string, such as "1.34.3".'],
      [!(props.endpoint instanceof ControlPlaneEndpoint), 'endpoint must be a ControlPlaneEndpoint.'],
      [!(props.controlPlane?.hosts instanceof Hosts), 'controlPlane needs hosts, such as Hosts.of([...]).'],
      [Boolean(props.selfManaged && props.management), 'A self-managed cluster cannot have a management cluster too.'],
    ];
    const refusal = refusals.find(([applies]) => applies);
    if (refusal) throw new Error(`${this.node.path}: ${refusal[1]}`);
  }

  /** Says which stack an error comes from, since a fleet makes them in a loop. */
  private inContext<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      (error as Error).message = `${this.node.path}: ${(error as Error).message}`;
      throw error;
    }
  }
}
