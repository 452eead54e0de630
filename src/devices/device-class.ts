import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { noteUnknownProps, within } from '../core/prop-shape';
import type { ClassParametersReference, DeviceObjectProps, DriverConfig, IDeviceClass } from './device-options';
import type { DeviceSelector } from './device-selector';
import { classNeeds } from './needs';
import { classShape } from './prop-shapes';
import { Release } from './release';

/**
 * Props of `DeviceClass`.
 */
export interface DeviceClassProps extends DeviceObjectProps {
  /**
   * The driver whose devices belong to the class, such as `gpu.nvidia.com`. Required up to Kubernetes 1.30.
   *
   * @default - any driver
   */
  readonly driver?: string;

  /**
   * Tests that a device must pass to belong to the class. From Kubernetes 1.31.
   *
   * @default - none
   */
  readonly selectors?: DeviceSelector[];

  /**
   * Settings for every device that is allocated through the class. From Kubernetes 1.31.
   *
   * @default - none
   */
  readonly config?: DriverConfig[];

  /**
   * A name such as `example.com/gpu` by which a container's limits can ask for these devices without a claim. Needs
   * `DraFeature.EXTENDED_RESOURCE`.
   *
   * @default - none
   */
  readonly extendedResourceName?: string;

  /**
   * An object that holds settings for the whole class. Up to Kubernetes 1.30.
   *
   * @default - none
   */
  readonly parametersRef?: ClassParametersReference;

  /**
   * The labels of the only nodes that the scheduler considers. Up to Kubernetes 1.30.
   *
   * @default - every node
   */
  readonly suitableNodeLabels?: Record<string, string>;

  /**
   * Whether the scheduler allocates from the driver's ResourceSlices. If not, the driver's own controller allocates.
   * Kubernetes 1.30 can do both.
   *
   * @default - true from Kubernetes 1.30
   */
  readonly structuredParameters?: boolean;
}

/**
 * A kind of device that claims can ask for. Up to Kubernetes 1.30 it is written as a ResourceClass.
 */
export class DeviceClass extends Construct implements IDeviceClass {
  /**
   * A class that is on the cluster already, such as one that a driver installs.
   */
  public static fromName(name: string): IDeviceClass {
    return { name };
  }

  /**
   * The DeviceClass or ResourceClass.
   */
  public readonly apiObject: ApiObject;

  /**
   * The name of the class on the cluster.
   */
  public readonly name: string;

  constructor(scope: Construct, id: string, props: DeviceClassProps = {}) {
    super(scope, id);
    const unknown = within(this, () => classShape(props, ''));
    const release = new Release(this, props);
    this.apiObject = release.renderer.deviceClass(this, release.named(props), release.minor);
    this.name = this.apiObject.name;
    noteUnknownProps(this.apiObject, unknown);
    release.demand(this.apiObject, classNeeds(props));
  }
}
