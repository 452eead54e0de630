import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { Checks } from '../checks/checks';
import { editPods, type WorkloadOptions } from '../core/pod-edits';
import { resolved } from '../core/resolved';
import { toWire } from '../core/wire-json';
import { groupKind, groupOf } from '../kubernetes/kinds';
import { POD_PLACES } from '../kubernetes/pod-places';
import { type Container, type PodSpec, settingOf } from '../kubernetes/pods';
import { put } from '../manifests/canonical/edit';
import type { Fault } from '../manifests/fault';
import { placementOf } from '../manifests/target';
import { listAt, stepsOf, textAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { UserError } from '../support/user-error';
import type { PodForm } from './renderers/renderer';

/**
 * Which of a workload's containers get which of a claim's devices.
 */
export interface AttachOptions extends WorkloadOptions {
  /**
   * The names of the containers or init containers that get the devices. A Pod that has none of them gets no claim.
   * With an empty list the Pod has the claim and no container does, as a network device needs.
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
  const owner = claim.object.node.scope as IConstruct;
  if (options.requests?.length === 0 || (options.requests && options.containers?.length === 0)) {
    throw new UserError(
      `${owner.node.path}: attachTo needs a request and a container to pick requests. Omit requests.`,
    );
  }
  const given = { ...options };
  const object = editPods(owner, 'attachTo', workload, {
    ...options,
    subject: `${claim.object.metadata.name} is attached to it`,
    target: placementOf(claim.object).target,
    apply: (pods, json) => {
      const requests = resolved(claim.object, claim.requests);
      const attachment = { ...resolved(claim.object, given), claim: { ...claim, requests } };
      return [...wire(pods, attachment), ...unchecked(json, attachment)];
    },
  });
  if (options.containers?.length === 0) {
    Checks.of(object).suppress('unused-pod-claim', 'The claim was attached to the Pod and to no container.');
  }
}

function wire(pods: readonly PodSpec[], attachment: Attachment): Fault[] {
  const { claim, containers: wanted } = attachment;
  const { name: label = '' } = resolved(claim.object, { name: claim.object.metadata.name });
  const name = attachment.name ?? label.replaceAll('.', '-').slice(0, 63).replace(/-+$/, '');
  const entry = claim.form.entry(name, {
    [claim.referenceKey]: textAt(claim.object.toJson(), 'metadata.name') ?? label,
  });
  const faults: Fault[] = [];
  for (const pod of pods) {
    const chosen = pod.containers.filter((each) => wanted?.some((one) => isCalled(each, one)) ?? !each.isInit);
    if (chosen.length === 0 && !wanted) {
      const fix = 'Give it a container, or pick other roles.';
      faults.push({ field: pod.field, message: `it has no containers at ${pod.field}.`, fix });
    }
    if (chosen.length === 0 && wanted?.length !== 0) continue;
    // An Argo template's own claims replace its workflow's, so the inherited ones are copied.
    pod.value.resourceClaims = withItem(settingOf(pod, 'resourceClaims')?.value, entry);
    for (const { value } of chosen) {
      for (const request of requestsOf(attachment)) {
        put(value, 'resources.claims', withItem(listAt(value, 'resources.claims'), { name, request }));
      }
    }
  }

  const all = pods.flatMap(({ containers }) => containers);
  const absent = (wanted ?? []).filter((one) => !all.some((each) => isCalled(each, one)));
  return faults.concat(
    absent.map((container) => ({
      field: `${pods[0].field}.containers`,
      message: `it has no container ${container}${attachment.roles ? ' in those roles' : ''}.`,
      fix: `Name one of: ${[...new Set(all.map((each) => each.name))].join(', ')}.`,
    })),
  );
}

/** A container that has a field of its own, such as KServe's `model`, goes by that too. */
function isCalled({ name, field }: Container, wanted: string): boolean {
  return name === wanted || stepsOf(field).at(-1) === wanted;
}

/** The mistakes that the rules would find, had they known where this kind keeps its pod specs. */
function unchecked(json: JsonObject, { claim, requests = [] }: Attachment): Fault[] {
  if (POD_PLACES.has(groupKind(groupOf(String(json.apiVersion)), String(json.kind)))) return [];
  const [home, own] = [claim.object.toJson(), json].map((each) => textAt(each, 'metadata.namespace'));
  const isApart = own !== undefined && own !== (home ?? 'default');
  return [
    ...(isApart
      ? [{ field: '', message: `that is not in the namespace ${own}.`, fix: 'Put both in one namespace.' }]
      : []),
    ...requests
      .filter((request) => !claim.requests.includes(request))
      .map((request) => ({
        field: '',
        message: `has no request ${request}.`,
        fix: `Name one of: ${claim.requests.join(', ')}.`,
      })),
  ];
}

/** `undefined` stands for the whole claim, which up to Kubernetes 1.30 is also its only request. */
function requestsOf({ claim, requests }: Attachment): (string | undefined)[] {
  if (!requests) return [undefined];
  return requests.map((request) =>
    !claim.form.namesRequests && claim.requests.includes(request) ? undefined : request,
  );
}

function withItem(list: unknown, item: JsonObject): readonly unknown[] {
  const items = listAt(list, '');
  const spelt = (value: unknown): string => JSON.stringify(toWire(value));
  return items.map(spelt).includes(spelt(item)) ? items : [...items, item];
}
