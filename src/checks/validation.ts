import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { createHash } from 'node:crypto';
import { renderingOnce } from '../core/kube-object';
import { provisionsOf } from '../core/notes';
import { settingsOf } from './app-settings';
import { checkApp } from './check-app';
import { announce } from './report';

/** What the rules last saw of an app, and what they said. */
interface Run {
  readonly settings: string;
  readonly digests: ReadonlyMap<ApiObject, string>;
  readonly errors: string[];
}

let rendering: IConstruct | undefined;

/** Renders one chart. Only a change within it has the app checked again, which keeps a plain App's cost in bounds. */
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
    if (last?.settings === settings && isUnchanged(last, rendering ?? root)) return last.errors;
    const errors = announce(checkApp(root));
    const digests = new Map(objectsIn(root).map((object) => [object, digestOf(object)]));
    last = { settings, digests, errors: errors === undefined ? [] : [`\n${errors}`] };
    return last.errors;
  };
  return () => renderingOnce(validate);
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
