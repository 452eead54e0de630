import type { ApiObjectMetadata } from 'cdk8s';

/**
 * What every device construct takes.
 */
export interface DeviceObjectProps {
  /**
   * The name, namespace, labels and annotations.
   *
   * @default - the construct's id as the name, in the chart's namespace
   */
  readonly metadata?: ApiObjectMetadata;

  /**
   * The Kubernetes version to write for, such as `1.32`. It decides the API version and the shape.
   *
   * @default - that of the cluster that the construct is in, else 1.34
   */
  readonly kubernetesVersion?: string;
}

/**
 * A class that requests can take devices from: a `DeviceClass`, or `DeviceClass.fromName()`.
 */
export interface IDeviceClass {
  /**
   * The name of the class on the cluster.
   */
  readonly name: string;
}

/**
 * Settings that Kubernetes hands to a driver unread.
 */
export interface DriverConfig {
  /**
   * The driver that they are for, such as `gpu.nvidia.com`.
   */
  readonly driver: string;

  /**
   * The settings, in the driver's own format, usually with an `apiVersion` and a `kind`.
   */
  readonly parameters: Record<string, unknown>;
}

/**
 * An object that holds counts, selectors or settings for a driver, up to Kubernetes 1.30.
 */
export interface ParametersReference {
  /**
   * The object's API group, such as `gpu.resource.nvidia.com`.
   *
   * @default - the core group
   */
  readonly apiGroup?: string;

  /**
   * The object's kind, such as `GpuClaimParameters`.
   */
  readonly kind: string;

  /**
   * The object's name.
   */
  readonly name: string;
}

/**
 * An object that holds settings for a whole class, up to Kubernetes 1.30.
 */
export interface ClassParametersReference extends ParametersReference {
  /**
   * The object's namespace.
   *
   * @default - the object is cluster-scoped
   */
  readonly namespace?: string;
}
