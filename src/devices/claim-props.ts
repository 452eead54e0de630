import type { PinnedName } from '../core/content-name';
import type { DeviceObjectProps, DriverConfig, ParametersReference } from './device-options';
import type { DeviceConstraint, DeviceRequest } from './device-request';

/**
 * Settings for the devices of some of a claim's requests.
 */
export interface ClaimConfig extends DriverConfig {
  /**
   * The requests whose devices they are for, each as `request` or `request/alternative`.
   *
   * @default - all
   */
  readonly requests?: string[];
}

/**
 * Props of `ResourceClaim`.
 */
export interface ResourceClaimProps extends DeviceObjectProps {
  /**
   * The devices to ask for. They are allocated all together or not at all. Up to Kubernetes 1.30 there is exactly one.
   */
  readonly requests: DeviceRequest[];

  /**
   * What the devices must satisfy together. From Kubernetes 1.31.
   *
   * @default - none
   */
  readonly constraints?: DeviceConstraint[];

  /**
   * Settings for the drivers. From Kubernetes 1.31.
   *
   * @default - none
   */
  readonly config?: ClaimConfig[];

  /**
   * An object in the claim's namespace that holds counts, selectors and settings. Up to Kubernetes 1.30.
   *
   * @default - one device of the class
   */
  readonly parametersRef?: ParametersReference;

  /**
   * Allocates as soon as the claim exists, and not when a Pod first needs it. Up to Kubernetes 1.30.
   *
   * @default false
   */
  readonly allocateImmediately?: boolean;
}

/**
 * Props of `ResourceClaimTemplate`.
 */
export interface ResourceClaimTemplateProps extends ResourceClaimProps {
  /**
   * Labels for each claim that is made from the template.
   *
   * @default - none
   */
  readonly claimLabels?: Record<string, string>;

  /**
   * Annotations for each claim that is made from the template.
   *
   * @default - none
   */
  readonly claimAnnotations?: Record<string, string>;

  /**
   * Keeps the name that the template has on a running cluster.
   *
   * @default - the name in `metadata`, or the construct's id, and a hash of the spec
   */
  readonly pinnedName?: PinnedName;
}
