import type { Duration } from 'cdk8s';
import type { IDeviceClass } from './device-options';
import type { DeviceSelector } from './device-selector';

/**
 * What a taint on a device does.
 */
export enum DeviceTaintEffect {
  /** The device is not allocated. */
  NO_SCHEDULE = 'NoSchedule',
  /** The device is not allocated, and the Pods that use it are evicted. */
  NO_EXECUTE = 'NoExecute',
}

/**
 * Accepts devices with the taints that it matches.
 */
export interface DeviceToleration {
  /**
   * The key of the taint.
   *
   * @default - any key
   */
  readonly key?: string;

  /**
   * The value of the taint.
   *
   * @default - any value
   */
  readonly value?: string;

  /**
   * The effect of the taint.
   *
   * @default - any effect
   */
  readonly effect?: DeviceTaintEffect;

  /**
   * How long a Pod keeps running after a `NO_EXECUTE` taint appears.
   *
   * @default - for ever
   */
  readonly evictAfter?: Duration;
}

/**
 * What a request and its alternatives both say.
 */
export interface DeviceRequestOptions {
  /**
   * A DNS label by which containers, constraints and config name this.
   */
  readonly name: string;

  /**
   * Tests that each device must pass, beyond those of its class. From Kubernetes 1.31.
   *
   * @default - any device of the class
   */
  readonly selectors?: DeviceSelector[];

  /**
   * How many devices. More than one needs Kubernetes 1.31, and a claim holds at most 32.
   *
   * @default 1
   */
  readonly count?: number;

  /**
   * Takes every matching device of the node, in place of a `count`. From Kubernetes 1.31.
   *
   * @default false
   */
  readonly allDevices?: boolean;

  /**
   * The taints that a device may have. Needs `DraFeature.DEVICE_TAINTS`.
   *
   * @default - none
   */
  readonly tolerations?: DeviceToleration[];

  /**
   * How much of each device to take, as Kubernetes quantities by capacity. Needs `DraFeature.CONSUMABLE_CAPACITY`.
   *
   * @default - the whole device
   */
  readonly capacity?: Record<string, string>;
}

/**
 * One way to meet a request.
 */
export interface DeviceAlternative extends DeviceRequestOptions {
  /**
   * The class to take devices from.
   */
  readonly deviceClass: IDeviceClass;
}

/**
 * A request for devices. It has either a `deviceClass` or `firstAvailable`.
 */
export interface DeviceRequest extends DeviceRequestOptions {
  /**
   * The class to take devices from.
   *
   * @default - each alternative names its own
   */
  readonly deviceClass?: IDeviceClass;

  /**
   * Up to eight alternatives, of which the scheduler takes the first that a node can meet. Needs
   * `DraFeature.PRIORITIZED_LIST`.
   *
   * @default - none
   */
  readonly firstAvailable?: DeviceAlternative[];

  /**
   * Gets devices even while others use them, to monitor them. Needs `DraFeature.ADMIN_ACCESS`, and from Kubernetes
   * 1.33 a label on the namespace.
   *
   * @default false
   */
  readonly adminAccess?: boolean;
}

/**
 * A demand on several devices together. It has either `matchAttribute` or `distinctAttribute`.
 */
export interface DeviceConstraint {
  /**
   * An attribute, as `domain/id`, in which all of the devices must agree.
   *
   * @default - none
   */
  readonly matchAttribute?: string;

  /**
   * An attribute, as `domain/id`, in which no two of the devices may agree. Needs `DraFeature.CONSUMABLE_CAPACITY`.
   *
   * @default - none
   */
  readonly distinctAttribute?: string;

  /**
   * The requests whose devices it is about, each as `request` or `request/alternative`.
   *
   * @default - all
   */
  readonly requests?: string[];
}
