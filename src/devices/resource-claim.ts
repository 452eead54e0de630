import type { ApiObject } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { nameByContent } from '../core/content-name';
import { noteUnknownProps, refuseMisfit, within } from '../core/prop-shape';
import { attach, type AttachableClaim, type AttachOptions } from './attachment';
import type { ResourceClaimProps, ResourceClaimTemplateProps } from './claim-props';
import { claimNeeds } from './needs';
import { attachShape, claimShape, templateShape } from './prop-shapes';
import { Release } from './release';

/**
 * Devices that a workload can be given: a `ResourceClaim` or a `ResourceClaimTemplate`.
 */
export interface IClaim {
  /**
   * Gives the devices to a workload's containers. This happens at synthesis, after the workload's own patches, so
   * containers that are added later get them too.
   *
   * @param workload an `ApiObject` or a cdk8s-plus construct that is a Pod or has Pod templates
   * @param options which Pods and containers get which requests
   */
  attachTo(workload: IConstruct, options?: AttachOptions): void;
}

/**
 * One allocation of devices, shared by every Pod that it is attached to. They all run where the devices are.
 */
export class ResourceClaim extends Construct implements IClaim {
  /**
   * The ResourceClaim.
   */
  public readonly apiObject: ApiObject;

  private readonly attachable: AttachableClaim;

  constructor(scope: Construct, id: string, props: ResourceClaimProps) {
    super(scope, id);
    const unknown = within(this, () => claimShape(props, ''));
    const release = new Release(this, props);
    this.apiObject = release.renderer.claim(this, release.named(props));
    noteUnknownProps(this.apiObject, unknown);
    this.attachable = settle(this.apiObject, 'resourceClaimName', release, props);
  }

  /**
   * The name of the claim on the cluster.
   */
  public get name(): string {
    return this.apiObject.name;
  }

  /**
   * Shares the devices with a workload's Pods.
   */
  public attachTo(workload: IConstruct, options: AttachOptions = {}): void {
    refuseMisfit(`${this.node.path}: attachTo`, attachShape, options);
    attach(this.attachable, workload, options);
  }
}

/**
 * Devices of its own for each Pod that it is attached to.
 *
 * A template cannot be changed, so its name ends in a hash of its spec: an edit makes a new template and rolls the
 * workloads that it is attached to.
 */
export class ResourceClaimTemplate extends Construct implements IClaim {
  /**
   * The ResourceClaimTemplate.
   */
  public readonly apiObject: ApiObject;

  private readonly attachable: AttachableClaim;

  constructor(scope: Construct, id: string, props: ResourceClaimTemplateProps) {
    super(scope, id);
    const unknown = within(this, () => templateShape(props, ''));
    const release = new Release(this, props);
    const template = release.renderer.template(this, release.named(props));
    nameByContent(template, { pin: props.pinnedName });
    this.apiObject = template;
    noteUnknownProps(this.apiObject, unknown);
    this.attachable = settle(template, 'resourceClaimTemplateName', release, props);
  }

  /**
   * The name of the template on the cluster, as of the patches added so far.
   */
  public get name(): string {
    return this.apiObject.name;
  }

  /**
   * Gives each of a workload's Pods devices of its own.
   */
  public attachTo(workload: IConstruct, options: AttachOptions = {}): void {
    refuseMisfit(`${this.node.path}: attachTo`, attachShape, options);
    attach(this.attachable, workload, options);
  }
}

function settle(object: ApiObject, referenceKey: string, release: Release, props: ResourceClaimProps): AttachableClaim {
  release.demand(object, claimNeeds(props));
  return { object, referenceKey, form: release.renderer.podForm, requests: props.requests.map(({ name }) => name) };
}
