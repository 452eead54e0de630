import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { provide } from '../../core/notes';
import { noteProblems } from '../../core/prop-problems';
import { instanceOf, listOf, map, noteUnknownProps, oneOf, struct, text, texts, within } from '../../core/prop-shape';
import { folderFor } from '../../inputs/addons/config-map-folder';
import { VENDOR_NAME_LABEL } from '../../kubernetes/labels';
import { UserError } from '../../support/user-error';
import type { ClusterContext } from '../cluster-context';
import { AddonChart, assumedIn } from './addon-chart';
import { folderOf, payloadOf } from './payload-cache';
import { addPayloads, sharedPayloads } from './payload-objects';

/**
 * When Cluster API applies an addon.
 */
export enum AddonStrategy {
  /**
   * Once, and again whenever its objects change.
   */
  RECONCILE = 'Reconcile',

  /**
   * Only once, which suits an addon that Flux or Argo CD takes over.
   */
  APPLY_ONCE = 'ApplyOnce',
}

/**
 * What an addon holds. Give any of `manifests`, `charts` and `configMaps`.
 */
export interface AddonOptions {
  /**
   * YAML or JSON files of Kubernetes objects, or folders of them.
   *
   * @default - none
   */
  readonly manifests?: string[];

  /**
   * Charts of constructs. They must be complete by this call.
   *
   * @default - none
   */
  readonly charts?: AddonChart[];

  /**
   * Folders that each become one ConfigMap, named like the folder and with a key for each file. Nothing is repacked,
   * so an addon that already runs keeps its names and bytes. If a folder's name has `__CLUSTER__`, that word stands for
   * the cluster's name, there and in its files.
   *
   * @default - none
   */
  readonly configMaps?: string[];

  /**
   * More labels that the Cluster must have to get the addon. They cannot change later.
   *
   * @default - the cluster's name alone
   */
  readonly clusterSelector?: Record<string, string>;

  /**
   * When the addon is applied. It cannot change later.
   *
   * @default AddonStrategy.RECONCILE
   */
  readonly strategy?: AddonStrategy;

  /**
   * The name of the ClusterResourceSet, and the start of the names of its ConfigMaps and Secrets.
   *
   * @default - `<cluster>-<addon>`
   */
  readonly objectName?: string;

  /**
   * Writes the addon's ConfigMaps and Secrets once, under this name, for all clusters of the namespace that give it.
   * A change to them then reaches all those clusters at once, so give each wave of a rollout a name of its own.
   *
   * @default - the cluster has a copy of its own
   */
  readonly sharedAs?: string;
}

const addonShape = struct<AddonOptions>({
  manifests: texts,
  charts: listOf(instanceOf(AddonChart, 'an AddonChart, or the app would write its objects too')),
  configMaps: texts,
  clusterSelector: map,
  strategy: oneOf(AddonStrategy),
  objectName: text,
  sharedAs: text,
});

/**
 * Objects that Cluster API applies to a cluster as soon as its API server answers. Make one with `addAddon`.
 */
export class Addon extends Construct {
  /** @internal */
  public static _create(scope: Construct, name: string, cluster: ClusterContext, options: AddonOptions): Addon {
    const unknown = within(`addon ${name}`, () => addonShape(options, ''));
    const { manifests = [], charts = [], configMaps = [] } = options;
    if (manifests.length + charts.length + configMaps.length === 0) {
      throw new UserError(`The addon ${name} needs a list of manifests, of charts or of configMaps.`);
    }
    if (scope.node.tryFindChild(`addon-${name}`)) throw new UserError(`There is already an addon ${name}.`);
    const addon = new Addon(scope, name, cluster, options);
    noteUnknownProps(addon.clusterResourceSet, unknown);
    return addon;
  }

  /**
   * The ClusterResourceSet.
   */
  public readonly clusterResourceSet: ApiObject;

  /**
   * The ConfigMaps, then the Secrets, that hold the addon's objects. Those of `configMaps` come first.
   */
  public readonly payloads: ApiObject[];

  private constructor(scope: Construct, name: string, cluster: ClusterContext, options: AddonOptions) {
    super(scope, `addon-${name}`);
    const { manifests = [], charts = [], configMaps = [], objectName = `${cluster.name}-${name}` } = options;
    const { sharedAs } = options;
    const parts = payloadOf(this, [...manifests, ...charts]);
    const folders = configMaps.map((folder) => folderFor(cluster.name, folderOf(this, folder)));
    const contents = { parts, folders };
    const shared = sharedAs === undefined ? undefined : sharedPayloads(this, cluster.namespace, sharedAs, contents);
    this.payloads = shared ? [...shared.payloads] : addPayloads(this, objectName, contents);

    const selector = { [VENDOR_NAME_LABEL]: cluster.props.clusterLabels?.[VENDOR_NAME_LABEL] ?? cluster.name };
    this.clusterResourceSet = cluster.renderer.resourceSet(this, {
      metadata: { name: objectName, labels: selector },
      selector: Object.assign({}, selector, options.clusterSelector),
      resources: this.payloads,
      strategy: options.strategy ?? AddonStrategy.RECONCILE,
    });
    this.node.defaultChild = this.clusterResourceSet;
    noteProblems(this.clusterResourceSet, shared?.problems ?? []);
    provide(this, {
      objects: () => [...folders.flatMap(({ objects }) => objects()), ...parts.flatMap(({ objects }) => objects)],
      target: cluster.name,
      by: this.clusterResourceSet,
    });
    if (charts.length > 0) provide(this, { objects: () => charts.flatMap(assumedIn), target: cluster.name });
  }
}
