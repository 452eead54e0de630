import { ApiObject } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { groupKind, groupOf } from '../kubernetes/kinds';
import { POD_PLACES, PODS_FROM, USUAL_POD_SPEC } from '../kubernetes/pod-places';
import { podsAt, type PodSpec } from '../kubernetes/pods';
import type { Fault } from '../manifests/fault';
import { placementOf } from '../manifests/target';
import { valuesAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { derived } from '../support/on-first-use';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';
import { type PropProblem, propProblems } from './prop-problems';
import { type Fields, texts } from './prop-shape';
import { toWire } from './wire-json';

/**
 * Which of a workload's Pods are meant.
 *
 * The library knows the built-in workloads, the kinds under `roles`, and any other kind with its Pods at
 * `spec.template.spec`, such as a Rollout. The checks and the plan read the same kinds.
 */
export interface WorkloadOptions {
  /**
   * The sorts of Pod, where a workload has several.
   *
   * In a JobSet, TrainingRuntime, ClusterTrainingRuntime or Volcano Job, a role is the name of a job or task.
   * A LeaderWorkerSet has `leader` and `worker`. A RayCluster, RayJob or RayService has `head`, `submitter` and each
   * `groupName`. A PyTorchJob, MPIJob, TFJob, XGBoostJob, PaddleJob or JAXJob has `Master`, `Launcher`, `Worker` and
   * so on. An InferenceService has `predictor`, `workerSpec`, `transformer` and `explainer`. In a Workflow,
   * WorkflowTemplate, ClusterWorkflowTemplate or CronWorkflow, a role is the name of a template.
   *
   * @default - all
   */
  readonly roles?: string[];

  /**
   * Where a kind that the library does not know keeps its pod specs, such as `spec.workers[].template.spec`. `[]` is
   * each item of a list, and `*` each value of a map. The item's name or key is the role.
   *
   * @default - where the kind is known to keep them, or else `spec.template.spec`
   */
  readonly podSpecPaths?: string[];
}

export const WORKLOAD: Fields<WorkloadOptions> = { roles: texts, podSpecPaths: texts };

/** What one call, such as `attachTo`, does to a workload's pod specs. */
export interface PodEdit extends WorkloadOptions {
  /** How messages begin, such as `The claim gpu is attached to it`. */
  readonly subject: string;
  /** The only cluster on which it has an effect. */
  readonly target: string;
  /** Changes the chosen pod specs of `json` in place, and returns what it could not do. */
  readonly apply: (pods: readonly PodSpec[], json: JsonObject) => Fault[];
}

/** Has an edit made at synthesis, after the workload's own patches. Returns the object that gets it. */
export function editPods(caller: IConstruct, method: string, workload: IConstruct, edit: PodEdit): ApiObject {
  if (!Construct.isConstruct(workload)) {
    throw new UserError(`${caller.node.path}: ${method} takes a workload. Pick its parts by name, in the options.`);
  }
  const call = `${workload.node.path}: ${method}`;
  const object = [workload, workload.node.defaultChild].find(ApiObject.isApiObject);
  if (!object) throw new UserError(`${call} takes an ApiObject or a cdk8s-plus workload, and this is neither.`);
  if (object.node.root !== caller.node.root) {
    throw new UserError(
      `${call} cannot reach into an AddonChart or another app, which other clusters may share. Create the workload ` +
        `under stack.workload, or write those fields yourself.`,
    );
  }
  if (edit.roles?.length === 0 || edit.podSpecPaths?.length === 0) {
    throw new UserError(`${call} with no roles or no podSpecPaths reaches no Pod. Omit it for all.`);
  }
  editsOf(object).push(edit);
  return object;
}

/**
 * Wraps the workload's `toJson`, once. A JsonPatch would not do: generated classes drop the fields that they do not
 * know, and cdk8s-plus makes its containers only at synthesis.
 */
const editsOf = derived((workload: ApiObject): PodEdit[] => {
  const edits: PodEdit[] = [];
  const render = workload.toJson.bind(workload);
  let problems: PropProblem[] = [];
  workload.toJson = (): JsonObject => {
    const json = toWire(render()) as JsonObject;
    const others = (propProblems.on(workload) ?? []).filter((problem) => !problems.includes(problem));
    const { target } = placementOf(workload);
    problems = edits.flatMap((edit) =>
      applied(edit, json, target).map(({ field, message, fix }): PropProblem => ({
        rule: 'invalid-prop',
        field,
        message: `${edit.subject}, but ${message}`,
        fix,
      })),
    );
    propProblems.attach(workload, [...others, ...problems]);
    const { apiVersion, kind, metadata, ...rest } = toWire(json) as JsonObject;
    return { apiVersion, kind, metadata, ...rest };
  };
  return edits;
});

function applied(edit: PodEdit, json: JsonObject, target: string): Fault[] {
  if (edit.target !== target) {
    const message = `that goes to the cluster ${edit.target}, and the workload to ${target}.`;
    return [{ field: '', message, fix: "Create both in one cluster's scope. For a stack, that is stack.workload." }];
  }
  const kind = groupKind(groupOf(String(json.apiVersion)), String(json.kind));
  const known = POD_PLACES.get(kind);
  const given = edit.podSpecPaths
    ?.map((path) => path.replaceAll('[*]', '[]'))
    .map((field) => known?.find((each) => each.field === field) ?? { field, needsContainer: true as const });
  const places = given ?? known ?? [{ field: USUAL_POD_SPEC, needsContainer: true }];
  const pods = podsAt(json, places);
  const empty = (given ?? []).filter((place) => !pods.some((pod) => pod.place === place));
  if (pods.length === 0 || empty.length > 0) {
    const source = PODS_FROM.get(kind);
    if (source && valuesAt(json, source.field).length > 0) {
      const message = `its Pods are described by the ${source.kind} that it names.`;
      return [{ field: source.field, message, fix: `Pass that ${source.kind} in its place.` }];
    }
    const fields = (given ? empty : places).map(({ field }) => field);
    const fix = 'Pass a Pod or a workload, or say in podSpecPaths where its pod specs are.';
    return [{ field: '', message: `it has no containers at ${listed(fields, 2, 'or')}.`, fix }];
  }
  const { roles } = edit;
  if (!roles) return edit.apply(pods, json);
  const faults = roleFaults(roles, pods);
  const chosen = pods.filter(({ role }) => role !== undefined && roles.includes(role));
  return faults.length > 0 ? faults : edit.apply(chosen, json);
}

function roleFaults(roles: readonly string[], pods: readonly PodSpec[]): Fault[] {
  const own = [...new Set(pods.flatMap(({ role }) => role ?? []))];
  const shared = pods.flatMap(({ field, role = '', place: { standsInFor: other } }) =>
    other && !own.includes(other) ? [{ field, role, other }] : [],
  );
  const existing = [...own, ...shared.map(({ other }) => other)];
  const fix = existing.length > 0 ? `Name one of: ${existing.join(', ')}.` : 'Leave roles out. It has one sort of Pod.';
  return [
    ...roles
      .filter((role) => !existing.includes(role))
      .map((role) => ({ field: '', message: `it has no role ${role}.`, fix })),
    ...shared
      .filter(({ role, other }) => roles.includes(role) !== roles.includes(other))
      .map(({ field, role, other }) => ({
        field,
        message: `its ${other} and its ${role} are made from one template, and roles has only one of them.`,
        fix: `Give the ${other} a template of its own, or leave roles out.`,
      })),
  ];
}
