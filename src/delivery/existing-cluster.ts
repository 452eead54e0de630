import { Chart, type ChartProps } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import { Checks } from '../checks';
import { enclosing, narrowInstanceOf } from '../core/own-class';
import { CHART, noteUnknownProps, struct, text, versionShape, within } from '../core/prop-shape';
import { type OlmRelease, olmShape } from '../inputs/olm/olm-release';
import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { impliedKubernetesVersion } from '../kubernetes/openshift';
import { declareTarget, type ICluster, type IDelivery, placement } from '../manifests/target';
import { UserError } from '../support/user-error';
import { deliveryShape } from './delivery';
import { isDnsLabel } from './names';

/**
 * Properties for `ExistingCluster`.
 */
export interface ExistingClusterProps extends ChartProps {
  /**
   * The cluster's name, which is also its folder in the tree. The one named `management` also gets the objects of
   * stacks and charts that name no cluster.
   *
   * @default - the construct's id
   */
  readonly clusterName?: string;

  /**
   * The cluster's Kubernetes version, such as `1.31.4`. It decides which API versions are written and accepted.
   *
   * @default - that of the OpenShift release in `olm`, or else not known
   */
  readonly kubernetesVersion?: string;

  /**
   * The release of OLM v1 that the cluster runs.
   *
   * @default - each operator on it must state one
   */
  readonly olm?: OlmRelease;

  /**
   * How this cluster's files reach it.
   *
   * @default - the app's delivery
   */
  readonly delivery?: IDelivery;
}

const clusterShape = struct<ExistingClusterProps>({
  ...CHART,
  clusterName: text,
  kubernetesVersion: versionShape,
  olm: olmShape,
  delivery: deliveryShape,
});

/**
 * A cluster that this app did not create. Whatever is in this chart's scope is applied to it.
 */
export class ExistingCluster extends Chart implements ICluster {
  /**
   * The `ExistingCluster` that a construct is in. It throws when there is none.
   *
   * @jsii ignore
   */
  public static override of(c: IConstruct): ExistingCluster {
    return enclosing(ExistingCluster, c);
  }

  /**
   * The cluster's name, unique in the app.
   */
  public readonly clusterName: string;

  constructor(scope: Construct, id: string, props: ExistingClusterProps = {}) {
    super(scope, id, props);
    noteUnknownProps(
      this,
      within(this, () => clusterShape(props, '')),
    );
    const { clusterName: name = id, kubernetesVersion, olm, delivery } = props;
    if (!isDnsLabel(name)) {
      throw new UserError(
        `${this.node.path}: "${name}" cannot name a cluster. Set clusterName to at most 63 lower-case letters, digits and hyphens.`,
      );
    }
    if (kubernetesVersion !== undefined && !parseKubernetesVersion(kubernetesVersion)) {
      throw new UserError(`${this.node.path}: "${kubernetesVersion}" is not a Kubernetes version such as 1.34.3.`);
    }
    this.clusterName = name;
    placement.attach(this, { target: name });
    const target = { name, kubernetesVersion: kubernetesVersion ?? impliedKubernetesVersion(olm?.id), olm: olm?.id };
    declareTarget({ target, construct: this, delivery });
    Checks.of(this);
  }
}

narrowInstanceOf(ExistingCluster);
