import { ApiObject } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { type PropProblem, propProblems } from '../core/prop-problems';
import { toWire } from '../core/wire-json';
import { groupKind, groupOf } from '../kubernetes/kinds';
import { POD_PLACES, USUAL_POD_SPEC } from '../kubernetes/pod-places';
import { put } from '../manifests/canonical/edit';
import { placementOf } from '../manifests/target';
import { listAt, objectAt, textAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { derived } from '../support/on-first-use';
import { UserError } from '../support/user-error';
import type { PodForm } from './renderers/renderer';

/**
 * Which of a workload's containers get which of a claim's devices.
 */
export interface AttachOptions {
  /**
   * The names of the containers or init containers that get the devices.
   *
   * @default - every container but the init containers
   */
  readonly containers?: string[];

  /**
   * The names of the requests whose devices they get.
   *
   * @default - all
   */
  readonly requests?: string[];

  /**
   * What the Pod calls the claim. Attach a template under two names to get its devices twice.
   *
   * @default - the claim's name, without a template's hash
   */
  readonly name?: string;
}

/** What a workload has to know about a claim or a template. */
export interface AttachableClaim {
  readonly object: ApiObject;
  /** The key under which a Pod names an object of this kind. */
  readonly referenceKey: string;
  readonly form: PodForm;
  readonly requests: readonly string[];
}

interface Attachment extends AttachOptions {
  readonly claim: AttachableClaim;
}

export function attach(claim: AttachableClaim, workload: IConstruct, options: AttachOptions): void {
  if (!Construct.isConstruct(workload)) {
    throw new UserError(
      `${claim.object.node.scope?.node.path}: attachTo takes a workload. To pick containers, name them in containers.`,
    );
  }
  const object = [workload, workload.node.defaultChild].find(ApiObject.isApiObject);
  if (!object) {
    throw new UserError(
      `${workload.node.path}: attachTo takes an ApiObject or a cdk8s-plus workload, and this is neither.`,
    );
  }
  if (options.containers?.length === 0 || options.requests?.length === 0) {
    throw new UserError(
      `${workload.node.path}: attachTo with no containers or no requests gives nothing. Omit it for all.`,
    );
  }
  attachmentsOf(object).push({ ...options, claim });
}

/**
 * Wraps the workload's `toJson`, once. A JsonPatch would not do: generated classes drop the fields that they do not
 * know, and cdk8s-plus makes its containers only at synthesis.
 */
const attachmentsOf = derived((workload: ApiObject): Attachment[] => {
  const attachments: Attachment[] = [];
  const render = workload.toJson.bind(workload);
  let problems: PropProblem[] = [];
  workload.toJson = (): JsonObject => {
    const json = toWire(render()) as JsonObject;
    const others = (propProblems.on(workload) ?? []).filter((problem) => !problems.includes(problem));
    problems = attachments.flatMap((attachment) => misplaced(attachment.claim, workload) ?? wire(json, attachment));
    propProblems.attach(workload, [...others, ...problems]);
    const { apiVersion, kind, metadata, ...rest } = toWire(json) as JsonObject;
    return { apiVersion, kind, metadata, ...rest };
  };
  return attachments;
});

/** The references alone would not show this, since a claim that a cluster lacks can be a prerequisite. */
function misplaced({ object }: AttachableClaim, workload: ApiObject): PropProblem | undefined {
  const [home, needed] = [object, workload].map((each) => placementOf(each).target);
  if (home === needed) return undefined;
  return {
    rule: 'invalid-prop',
    field: '',
    message: `${object.metadata.name} is attached to it, but goes to the cluster ${home} and not to ${needed}.`,
    fix: "Create both in one cluster's scope. For a stack, that is stack.workload.",
  };
}

function wire(json: JsonObject, attachment: Attachment): PropProblem[] {
  const { claim, containers: wanted } = attachment;
  const label = claim.object.metadata.name ?? '';
  const kind = groupKind(groupOf(String(json.apiVersion)), String(json.kind));
  const field = POD_PLACES.get(kind)?.[0].field ?? USUAL_POD_SPEC;
  const pod = objectAt(json, field);
  const regular = listAt(pod, 'containers').filter(isObject);
  if (!pod || regular.length === 0) {
    const message = `${label} is attached to it, but it has no containers at ${field}.`;
    return [{ rule: 'invalid-prop', field: '', message, fix: 'Attach the claim to a Pod or a workload.' }];
  }

  const name = attachment.name ?? label.replaceAll('.', '-').slice(0, 63).replace(/-+$/, '');
  addOnce(pod, 'resourceClaims', claim.form.entry(name, { [claim.referenceKey]: claim.object.name }));
  const all = [...regular, ...listAt(pod, 'initContainers').filter(isObject)];
  for (const container of wanted ? all.filter((each) => wanted.includes(String(each.name))) : regular) {
    for (const request of requestsOf(attachment)) addOnce(container, 'resources.claims', { name, request });
  }

  const names = all.map((container) => textAt(container, 'name'));
  return (wanted ?? [])
    .filter((container) => !names.includes(container))
    .map((container) => ({
      rule: 'invalid-prop',
      field: `${field}.containers`,
      message: `${label} is attached to the container ${container}, which does not exist.`,
      fix: `Name one of: ${names.join(', ')}.`,
    }));
}

/** `undefined` stands for the whole claim, which up to Kubernetes 1.30 is also its only request. */
function requestsOf({ claim, requests }: Attachment): (string | undefined)[] {
  if (!requests) return [undefined];
  return requests.map((request) =>
    !claim.form.namesRequests && claim.requests.includes(request) ? undefined : request,
  );
}

function addOnce(parent: JsonObject, field: string, item: JsonObject): void {
  const items = listAt(parent, field);
  const spelt = (value: unknown): string => JSON.stringify(toWire(value));
  if (!items.map(spelt).includes(spelt(item))) put(parent, field, [...items, item]);
}
