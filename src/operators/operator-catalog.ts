import type { ApiObject, Duration } from 'cdk8s';
import { Construct } from 'constructs';
import { Checks } from '../checks';
import { carrying, noteUnknownProps, within } from '../core/prop-shape';
import { readCatalog } from '../inputs/olm/catalog-reader';
import { catalogContents, statedRelease } from '../inputs/olm/notes';
import type { OlmRelease } from '../inputs/olm/olm-release';
import { catalogShape, existingCatalogShape } from './prop-shapes';
import { RENDERERS } from './renderers';
import { chartScope, releaseFor } from './surroundings';

/**
 * A catalog that an extension can take its package from.
 */
export interface IOperatorCatalog {
  /**
   * The name of the ClusterCatalog.
   */
  readonly name: string;

  /**
   * The path of its contents on disk, if they are there.
   */
  readonly contents?: string;
}

/**
 * What is known about a catalog that the app does not write.
 */
export interface ExistingCatalogOptions {
  /**
   * The path of what the catalog holds: the output of `opm render`, or the folder of a file-based catalog, less
   * what its `.indexignore` names. The packages, channels and versions of its extensions are then resolved at synthesis.
   *
   * @default - nothing is resolved
   */
  readonly contents?: string;
}

/**
 * Properties of an `OperatorCatalog`.
 */
export interface OperatorCatalogProps extends ExistingCatalogOptions {
  /**
   * The catalog image, with a registry host and a tag or a digest.
   */
  readonly image: string;

  /**
   * The name of the ClusterCatalog.
   *
   * @default - the construct id
   */
  readonly name?: string;

  /**
   * The release of OLM on the cluster.
   *
   * @default - the one that the cluster states
   */
  readonly olm?: OlmRelease;

  /**
   * Labels that an extension's `catalogLabels` can select it by.
   *
   * @default - none
   */
  readonly labels?: Record<string, string>;

  /**
   * How often to look for a new image under the tag, in whole minutes.
   *
   * @default - never
   */
  readonly pollInterval?: Duration;

  /**
   * Of the catalogs that offer a package, the one with the highest priority wins. OpenShift's own have -100 to -400.
   *
   * @default 0
   */
  readonly priority?: number;
}

/**
 * A catalog of operators: a ClusterCatalog in the API version of the cluster's OLM.
 */
export class OperatorCatalog extends Construct implements IOperatorCatalog {
  /**
   * A catalog that is already on the cluster, such as `openshift-redhat-operators`.
   */
  public static fromName(name: string, options: ExistingCatalogOptions = {}): IOperatorCatalog {
    const unknown = within(`The catalog ${name}`, () => existingCatalogShape(options, 'options'));
    return carrying({ name, contents: options.contents }, unknown);
  }

  /**
   * The name of the ClusterCatalog.
   */
  public readonly name: string;

  /**
   * The path of its contents on disk, if they are there.
   */
  public readonly contents?: string;

  /**
   * The ClusterCatalog.
   */
  public readonly clusterCatalog: ApiObject;

  constructor(scope: Construct, id: string, props: OperatorCatalogProps) {
    super(scope, id);
    Checks.of(this);
    const unknown = within(this, () => catalogShape(props, ''));
    const release = releaseFor(this, props.olm);
    this.name = props.name ?? id;
    this.contents = props.contents;
    this.clusterCatalog = RENDERERS[release.api].catalog(chartScope(this), {
      release,
      metadata: { name: this.name, labels: props.labels },
      image: props.image,
      pollMinutes: props.pollInterval?.toMinutes({ integral: false }),
      priority: props.priority,
    });
    this.node.defaultChild = this.clusterCatalog;
    noteUnknownProps(this.clusterCatalog, unknown);
    statedRelease.attach(this.clusterCatalog, release);
    if (props.contents !== undefined) catalogContents.attach(this.clusterCatalog, readCatalog(props.contents));
  }
}
