import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { Checks } from '../checks/checks';
import { noteProblems } from '../core/prop-problems';
import { describeRange, type DraVersion, draVersionOf, isWithin, STABLE_DRA_MINOR } from '../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { targetOf } from '../manifests/target';
import { UserError } from '../support/user-error';
import type { DeviceObjectProps } from './device-options';
import type { Need } from './needs';
import type { DeviceRenderer } from './renderers/renderer';
import { v1, v1beta2 } from './renderers/v1';
import { v1alpha2 } from './renderers/v1alpha2';
import { v1alpha3 } from './renderers/v1alpha3';
import { v1beta1 } from './renderers/v1beta1';

const RENDERERS: Readonly<Record<DraVersion, DeviceRenderer>> = { v1alpha2, v1alpha3, v1beta1, v1beta2, v1 };

/** The Kubernetes minor that one construct is written for. */
export class Release {
  public readonly minor: number;
  public readonly renderer: DeviceRenderer;

  constructor(
    private readonly construct: Construct,
    { kubernetesVersion }: Pick<DeviceObjectProps, 'kubernetesVersion'>,
  ) {
    const version = parseKubernetesVersion(kubernetesVersion ?? targetOf(construct).kubernetesVersion);
    if (kubernetesVersion !== undefined && !version) {
      throw new UserError(
        `${construct.node.path}: kubernetesVersion "${kubernetesVersion}" is not like 1.34 or 1.34.3.`,
      );
    }
    this.minor = version?.minor ?? STABLE_DRA_MINOR;
    this.renderer = RENDERERS[draVersionOf(this.minor)];
    Checks.of(construct);
  }

  /** The props, with the construct's id as the name unless they give one. */
  public named<Props extends DeviceObjectProps>(props: Props): Props {
    return { ...props, metadata: { ...props.metadata, name: props.metadata?.name ?? this.construct.node.id } };
  }

  /** Makes a finding of each need that this minor does not meet. */
  public demand(object: ApiObject, needs: readonly Need[]): void {
    const unmet = needs.filter(({ minors }) => !isWithin(this.minor, minors));
    noteProblems(
      object,
      unmet.map(({ what, minors }) => ({
        rule: 'unsupported-prop',
        field: '',
        message: `${what} needs ${describeRange(minors)}, and this is written for 1.${this.minor}.`,
        fix: 'Leave it out, or give the construct or its cluster a kubernetesVersion that has it.',
      })),
    );
  }
}
