import type { ApiObject } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import { isOpenShiftNamespace } from '../kubernetes/openshift';
import { placementOf, targetOf } from '../manifests/target';
import { entryOf } from '../support/maps';
import { derived } from '../support/on-first-use';
import { KubeObject } from './kube-object';
import { share } from './notes';

const BUILT_IN: ReadonlySet<string> = new Set(['default', 'kube-node-lease', 'kube-public', 'kube-system']);

/** @param olm the cluster's release of OLM, where that is known */
export function isBuiltInNamespace(name: string, olm?: string): boolean {
  return BUILT_IN.has(name) || isOpenShiftNamespace(name, olm);
}

const namespacesOf = derived<IConstruct, Map<string, ApiObject>>(() => new Map());

/** Writes a namespace once per cluster, however many constructs ask for it. A built-in one is never written. */
export function ensureNamespace(scope: Construct, name: string, olm = targetOf(scope).olm): ApiObject | undefined {
  if (isBuiltInNamespace(name, olm)) return undefined;
  const namespace = entryOf(namespacesOf(scope.node.root), `${placementOf(scope).target}/${name}`, () => {
    const shape = { apiVersion: 'v1', kind: 'Namespace', namespaced: false };
    return new KubeObject(scope, 'Namespace', shape, { metadata: { name } });
  });
  share(namespace, scope);
  return namespace;
}
