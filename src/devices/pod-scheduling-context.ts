import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import * as v1alpha2 from '../../imports/resource_v1alpha2';
import * as v1alpha3 from '../../imports/resource_v1alpha3';
import { noteProblems } from '../core/prop-problems';
import { noteUnknownProps, within } from '../core/prop-shape';
import { DRA_FEATURES, DraFeature, draVersionOf } from '../kubernetes/dra-releases';
import { UserError } from '../support/user-error';
import type { DeviceObjectProps } from './device-options';
import { contextShape } from './prop-shapes';
import { Release } from './release';
import { ifSet, OBJECT_ID } from './renderers/renderer';

/**
 * Props of `PodSchedulingContext`.
 */
export interface PodSchedulingContextProps extends DeviceObjectProps {
  /**
   * The name of the Pod, which becomes the name of the context too. They must share a namespace.
   */
  readonly podName: string;

  /**
   * The `metadata.uid` of the Pod, which must therefore exist already. The scheduler refuses a Pod whose context has
   * another owner.
   */
  readonly podUid: string;

  /**
   * Up to 128 nodes that the drivers should consider.
   *
   * @default - none
   */
  readonly potentialNodes?: string[];

  /**
   * The node for which the drivers should allocate the Pod's claims.
   *
   * @default - none yet
   */
  readonly selectedNode?: string;
}

/**
 * Where the scheduler and a driver's controller agree on a node for one Pod, in Kubernetes 1.27 to 1.31.
 *
 * The scheduler makes these itself. Write one to test a driver's controller or to stand in for the scheduler. To steer
 * where a Pod runs, use node affinity.
 */
export class PodSchedulingContext extends Construct {
  /**
   * The PodSchedulingContext.
   */
  public readonly apiObject: ApiObject;

  constructor(scope: Construct, id: string, props: PodSchedulingContextProps) {
    super(scope, id);
    const unknown = within(this, () => contextShape(props, ''));
    const { podName: name, podUid: uid, metadata } = props;
    if (!name || !uid) throw new UserError(`${this.node.path}: podName and podUid must be those of an existing Pod.`);
    const release = new Release(this, props);
    const api = draVersionOf(release.minor) === 'v1alpha2' ? v1alpha2 : v1alpha3;
    const owner = { apiVersion: 'v1', kind: 'Pod', name, uid, controller: true, blockOwnerDeletion: true };
    this.apiObject = new api.PodSchedulingContext(this, OBJECT_ID, {
      metadata: { ...metadata, name, ownerReferences: [owner, ...(metadata?.ownerReferences ?? [])] },
      spec: { potentialNodes: ifSet(props.potentialNodes), selectedNode: props.selectedNode },
    });
    noteUnknownProps(this.apiObject, unknown);
    const minors = DRA_FEATURES[DraFeature.CONTROL_PLANE_CONTROLLER];
    release.demand(this.apiObject, [{ what: 'A PodSchedulingContext', minors }]);
    if (metadata?.name !== undefined && metadata.name !== name) {
      const message = `The scheduler looks for the context under the Pod's name, ${name}, and not ${metadata.name}.`;
      noteProblems(this.apiObject, [{ rule: 'invalid-prop', field: 'metadata.name', message, fix: 'Omit the name.' }]);
    }
  }
}
