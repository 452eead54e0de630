import type { ApiObjectMetadata } from 'cdk8s';
import type { Construct } from 'constructs';
import type { KubeObject } from '../../core/kube-object';
import type { JsonObject } from '../../support/json';
import type { ResourceClaimProps, ResourceClaimTemplateProps } from '../claim-props';
import type { DeviceClassProps } from '../device-class';
import { isSet } from '../needs';

/** The id under which `ApiObject.of()` finds a construct's object. */
export const OBJECT_ID = 'Resource';

/** How a Pod and its containers name a claim. */
export interface PodForm {
  entry(name: string, reference: JsonObject): JsonObject;
  /** Whether a container can take some of a claim's requests, and not only all of them. */
  readonly namesRequests: boolean;
}

/** Writes the model in one version of the API. What the version has no field for is left out. */
export interface DeviceRenderer {
  readonly podForm: PodForm;
  deviceClass(scope: Construct, props: DeviceClassProps, minor: number): KubeObject;
  claim(scope: Construct, props: ResourceClaimProps): KubeObject;
  template(scope: Construct, props: ResourceClaimTemplateProps): KubeObject;
}

type L1<Spec> = new (scope: Construct, id: string, props: { metadata?: ApiObjectMetadata; spec: Spec }) => KubeObject;

/** The L1 classes of one version that hold a claim's spec. */
export interface ClaimClasses<Spec> {
  readonly ResourceClaim: L1<Spec>;
  readonly ResourceClaimTemplate: L1<{ metadata?: Pick<ApiObjectMetadata, 'annotations' | 'labels'>; spec: Spec }>;
}

export function claimRenderer<Spec>(
  api: ClaimClasses<NoInfer<Spec>>,
  specOf: (props: ResourceClaimProps) => Spec,
): Pick<DeviceRenderer, 'claim' | 'template'> {
  return {
    claim: (scope, props) => new api.ResourceClaim(scope, OBJECT_ID, { metadata: props.metadata, spec: specOf(props) }),
    template: (scope, props) => {
      const marks = { labels: ifSet(props.claimLabels), annotations: ifSet(props.claimAnnotations) };
      const spec = { metadata: (marks.labels ?? marks.annotations) && marks, spec: specOf(props) };
      return new api.ResourceClaimTemplate(scope, OBJECT_ID, { metadata: props.metadata, spec });
    },
  };
}

export function ifSet<T>(value: T): T | undefined {
  return isSet(value) ? value : undefined;
}
