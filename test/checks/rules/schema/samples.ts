import { findingsIn, type SetOptions } from '../../../support/manifests';
import { schemaRules } from '../../../../src/checks/rules/schema';

export const RBAC = 'rbac.authorization.k8s.io/v1';

export function object(apiVersion: string, kind: string, body: any = {}): any {
  return { apiVersion, kind, ...body, metadata: { name: 'a', ...body.metadata } };
}

/** What the engine reports of the schema rules. */
export function schemaFindings(objects: object | object[], options?: SetOptions) {
  return findingsIn([objects].flat(), options).filter(({ rule }) => schemaRules.some(({ id }) => id === rule));
}

/** Each finding as `rule field`, with `warning` in front of one that is. */
export function found(objects: object | object[], options?: SetOptions): string[] {
  return schemaFindings(objects, options).map(({ severity, rule, field }) =>
    `${severity === 'warning' ? 'warning ' : ''}${rule} ${field}`.trim(),
  );
}

export function widgetCrd(spec: object, more: { scope?: string; subresources?: object } = {}) {
  const { scope = 'Namespaced', subresources } = more;
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      names: { kind: 'Widget', plural: 'widgets' },
      scope,
      versions: [{ name: 'v1', served: true, storage: true, schema, subresources }],
    },
  });
}

export const widget = (spec: unknown) => object('example.com/v1', 'Widget', { spec });
