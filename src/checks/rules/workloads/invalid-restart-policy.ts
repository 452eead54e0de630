import type { Container, PodSpec } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import { below, textAt, valueAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';
import { eachPod, hasOperator } from './each-pod';

const ENDING = ['Never', 'OnFailure'];
const ALL = ['Always', ...ENDING];

/** Before this, only an init container has a policy of its own, which makes it a sidecar. */
const FIRST_MINOR_WITH_CONTAINER_POLICIES = 35;
const MINOR_DROPPING_CONTAINER_POLICIES = 34;

function allowedIn(pod: PodSpec, { json, groupKind }: HeldObject): readonly string[] {
  if (groupKind.endsWith('.apps') || groupKind === 'ReplicationController') return ['Always'];
  if (!groupKind.endsWith('.batch')) return ALL;
  return valueAt(json, pod.field.replace(/template\.spec$/, 'podFailurePolicy')) ? ['Never'] : ENDING;
}

function podFaults(pod: PodSpec, object: HeldObject): Fault[] {
  const [written, allowed] = [textAt(pod.value, 'restartPolicy'), allowedIn(pod, object)];
  if (allowed.includes(written || 'Always')) return [];
  const message = `The Pods of this ${object.kind} cannot have ${written || 'the default policy, Always'}.`;
  return [{ field: `${pod.field}.restartPolicy`, message, fix: `Set it to ${allowed.join(' or ')}.` }];
}

function containerFaults(container: Container, minor = Infinity): Fault[] {
  const policy = textAt(container.value, 'restartPolicy');
  const allowed = minor >= FIRST_MINOR_WITH_CONTAINER_POLICIES ? ALL : container.isInit ? ['Always'] : [];
  if (policy !== undefined && !allowed.includes(policy)) {
    const fix = allowed.length > 0 ? `Set it to ${allowed.join(' or ')}.` : 'Set it on the Pod instead.';
    const isDropped = minor === MINOR_DROPPING_CONTAINER_POLICIES && !container.isInit;
    const message = `The server ${isDropped ? 'drops' : 'refuses'} that policy on this container.`;
    const severity = isDropped ? Severity.WARNING : Severity.ERROR;
    return [{ field: `${container.field}.restartPolicy`, message, fix, severity }];
  }
  if (!container.isInit || policy === 'Always') return [];
  return ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe']
    .flatMap((key) => below(container, key))
    .map(({ field }) => ({
      field,
      message: 'An init container has probes and hooks only as a sidecar.',
      fix: 'Remove it, or give the container the restartPolicy Always.',
    }));
}

export const invalidRestartPolicy: IRule = {
  id: 'invalid-restart-policy',
  severity: Severity.ERROR,
  summary: "A Pod's and a container's restart policy suit the workload: a Job's Pods end, and a Deployment's restart.",
  check: eachPod((pod, object, minor) => [
    ...(hasOperator(object) ? [] : podFaults(pod, object)),
    ...pod.containers.flatMap((container) => containerFaults(container, minor)),
  ]),
};
