import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { createHash } from 'node:crypto';
import { renderingOnce } from '../core/kube-object';
import { provisionsOf } from '../core/notes';
import { settingsOf } from './app-settings';
import { checkApp } from './check-app';
import { announce } from './report';
import { secondTarget } from './rules/app/second-target';

/** What the rules last saw of an app, and what they said. */
interface Run {
  readonly settings: string;
  readonly digests: ReadonlyMap<ApiObject, string>;
  readonly errors: string[];
  /** Where the app has several targets: whether the run was for one chart, and so passed over that. */
  readonly forOneChart?: boolean;
}

let rendering: IConstruct | undefined;

/** Renders one chart. Within an App's `synth()`, only a change in that chart has the app checked again. */
export function renderingChart<T>(chart: IConstruct, render: () => T): T {
  const outer = rendering;
  rendering = chart;
  try {
    return renderingOnce(render);
  } finally {
    rendering = outer;
  }
}

/** cdk8s validates the whole app again for each chart, so the rules run and speak only when something has changed. */
export function validateOnChange(root: IConstruct): () => string[] {
  let last: Run | undefined;
  const validate = (): string[] => {
    const { runner, revision } = settingsOf(root);
    if (runner === 'app') return [];
    const settings = `${revision} ${provisionsOf(root).length}`;
    const fits = last?.forOneChart === undefined || last.forOneChart === isForOneChart();
    // An App's synthesis validates the whole app first. Before any other call, anything can have changed.
    const scope = rendering && isInAppSynthesis() ? rendering : root;
    if (last?.settings === settings && fits && isUnchanged(last, scope)) return last.errors;
    const report = checkApp(root);
    const others = report.findings.filter(({ rule }) => rule !== secondTarget.id);
    const forOneChart = others.length < report.findings.length ? isForOneChart() : undefined;
    const errors = announce(forOneChart ? { ...report, findings: others } : report);
    const digests = new Map(objectsIn(root).map((object) => [object, digestOf(object)]));
    last = { settings, digests, forOneChart, errors: errors === undefined ? [] : [`\n${errors}`] };
    return last.errors;
  };
  return () => renderingOnce(validate);
}

/**
 * Whether cdk8s validates for `Testing.synth(chart)` or `chart.toJson()`, which mix no clusters' objects. Only the call
 * stack tells. `App.synth()` and `synthYaml()` first validate outside that function.
 */
function isForOneChart(): boolean {
  return callStack().includes('._synthChart ');
}

function isInAppSynthesis(): boolean {
  return /\.synth(Yaml)? .*cdk8s[\\/](lib|src)[\\/]app\.[jt]s/.test(callStack());
}

function callStack(): string {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = Infinity;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = limit;
  return stack;
}

function isUnchanged({ digests }: Run, scope: IConstruct): boolean {
  const objects = objectsIn(scope);
  if (scope === scope.node.root && objects.length !== digests.size) return false;
  return objects.every((object) => digests.get(object) === digestOf(object));
}

function objectsIn(scope: IConstruct): ApiObject[] {
  return scope.node.findAll().filter(ApiObject.isApiObject);
}

function digestOf(object: ApiObject): string {
  return createHash('sha256').update(JSON.stringify(object.toJson())).digest('base64');
}
