// To add a prop of a pool (other constructs have the same parts in their own folder):
// 1. Declare it here, with what it does to the cluster and its `@default`, and give it a shape in prop-shapes.ts.
//    A setting that `configure()` takes too goes in setting-shapes.ts and node/node-options.ts instead. A list that
//    holds each entry once also needs a row in node/merge.ts.
// 2. Give it a value that is free of any API version, in model.ts and pool-parts.ts.
// 3. Write its field in each of renderers/. If the versions spell it differently, or the server gives it a default,
//    add a row to src/manifests/canonical/cluster-api-fields.ts.
// 4. Add the way back from the field to the prop in src/adopt/constructs/pool.ts.
// 5. Say what changing it does in test/plan/prop-decisions.test.ts.
// A new call that takes a struct needs a row in test/core/prop-shape.test.ts. Go spells out optional parameters, so a
// new one breaks Go programs: add a prop or a method instead.
import type { Duration } from 'cdk8s';
import type { PinnedName } from '../core/content-name';
import type { Hosts } from '../inputs/inventory';
import type { HealthCheckOptions } from './health-check';
import type { PoolSettings } from './node/node-options';
import type { SshOptions } from './ssh';

/**
 * Variables for the image builder that the provider runs on each host, such as package sources and registry logins.
 */
export interface Overrides {
  /**
   * The Secret, in the cluster's namespace, that holds them under `overrides.yaml`.
   */
  readonly secretName: string;

  /**
   * Any text. Cluster API does not notice an edited Secret, so change this with it to replace the machines.
   *
   * @default - an edit reaches new machines only
   */
  readonly revision?: string;
}

/**
 * What the control plane and a worker pool have in common.
 */
export interface PoolOptions extends PoolSettings {
  /**
   * The hosts that the pool's machines take, one each. No other pool may list them.
   */
  readonly hosts: Hosts;

  /**
   * How many machines to run. At zero, a worker pool keeps its hosts reserved.
   *
   * @default - for the control plane three, or one with fewer hosts; for a worker pool its hosts less its spares
   */
  readonly replicas?: number;

  /**
   * What differs from the stack's login.
   *
   * @default - the stack's
   */
  readonly ssh?: SshOptions;

  /**
   * The image builder's variables for these hosts.
   *
   * @default - the stack's
   */
  readonly overrides?: Overrides;

  /**
   * How many machines a rollout may add before it removes one. Each needs a spare host.
   *
   * @default - 1 with a spare host, else 0; always 1 for a control plane of one
   */
  readonly maxSurge?: number;

  /**
   * Replaces every machine that is older than this time, once it has passed. In RFC 3339: `2027-01-31T22:00:00Z`.
   *
   * @default - no forced rollout
   */
  readonly rolloutAfter?: string;

  /**
   * How long to wait for a node's Pods to leave before its machine is removed anyway.
   *
   * @default - without limit
   */
  readonly drainTimeout?: Duration;

  /**
   * How long to wait for a node's volumes to detach before its machine is removed anyway.
   *
   * @default - without limit
   */
  readonly volumeDetachTimeout?: Duration;

  /**
   * How long to keep trying to delete the Node of a removed machine.
   *
   * @default - Cluster API's ten seconds
   */
  readonly nodeDeletionTimeout?: Duration;

  /**
   * Has unhealthy machines replaced, which wipes their hosts. `{}` turns it on with timeouts for bare metal.
   *
   * @default - no machine is replaced for its health
   */
  readonly healthCheck?: HealthCheckOptions;

  /**
   * The name of the KubeadmControlPlane or MachineDeployment, and the start of its templates' names.
   *
   * @default - `<cluster>-control-plane` or `<cluster>-<pool>`
   */
  readonly objectName?: string;

  /**
   * The name of the PreprovisionedInventory.
   *
   * @default - the same as `objectName`
   */
  readonly inventoryName?: string;

  /**
   * Keeps the name that the machine template has on a running cluster.
   *
   * @default - `objectName` and a hash of the spec
   */
  readonly machineTemplateName?: PinnedName;
}
