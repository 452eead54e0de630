import type { ApiObject } from 'cdk8s';
import { Context } from '../manifests/context';
import type { Fault } from '../manifests/fault';

/** A mistake in a construct's props that its JSON cannot show. The rule of that id reports it. */
export interface PropProblem extends Fault {
  readonly rule: 'conflicting-values' | 'dropped-taint' | 'invalid-prop' | 'ssh-login' | 'unsupported-prop';
}

export const propProblems = new Context<readonly PropProblem[]>();

export function noteProblems(object: ApiObject, problems: readonly PropProblem[]): void {
  if (problems.length > 0) propProblems.attach(object, [...(propProblems.on(object) ?? []), ...problems]);
}

/** For problems that were found again after a change. Those that others noted on the object stay. */
export function replaceProblems(object: ApiObject, old: readonly PropProblem[], now: readonly PropProblem[]): void {
  if (old.length > 0) propProblems.attach(object, propProblems.on(object)?.filter((each) => !old.includes(each)) ?? []);
  noteProblems(object, now);
}
