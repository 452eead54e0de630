import type { SourcedObject } from '../../files/object-reader';
import { listAt, objectAt, textAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { type Bundle, deploymentsOf } from './bundle';
import { accountOf, generatedName } from './generated-names';
import type { Release } from './releases';
import { renderWebhooks, withConversion } from './render-webhooks';
import { movesIntoNamespace } from './supported-kinds';

/** Where, and by which OLM, a bundle is installed. */
export interface Site {
  readonly release: Release;
  readonly namespace: string;
  /** The one namespace that the operator watches. Without it, it watches all. */
  readonly watchNamespace?: string;
}

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

const SEE_NAMESPACES = { verbs: ['get', 'list', 'watch'], apiGroups: [''], resources: ['namespaces'] };

const renderings = derived<Bundle, Map<string, readonly SourcedObject[]>>(() => new Map());

/**
 * The objects that OLM creates for a bundle, the same ones for every call. Identities, RBAC and CRDs are exact;
 * Deployments lack the annotations and certificate mounts that OLM adds.
 */
export function renderBundle(bundle: Bundle, site: Site): readonly SourcedObject[] {
  const key = JSON.stringify([site.release.id, site.namespace, site.watchNamespace]);
  return entryOf(renderings(bundle), key, () => {
    const generated = [
      ...accounts(bundle, site),
      ...roles(bundle, site),
      ...deployments(bundle, site),
      ...renderWebhooks(bundle, site),
    ];
    return [
      ...generated.map((json) => ({ json, originOf: () => bundle.csv.originOf() })),
      ...bundle.manifests.map((object) => withConversion(placed(object, site), bundle, site)),
    ];
  });
}

function entries({ csv }: Bundle, list: 'clusterPermissions' | 'permissions'): JsonObject[] {
  return listAt(csv.json, `spec.install.spec.${list}`).filter(isObject);
}

function accounts(bundle: Bundle, { release, namespace }: Site): JsonObject[] {
  const pods = release.minor < 3 ? deploymentsOf(bundle).map((each) => valueAt(each, 'spec.template.spec')) : [];
  const names = new Set(
    [...entries(bundle, 'permissions'), ...entries(bundle, 'clusterPermissions'), ...pods].map(accountOf),
  );
  names.delete('default');
  return [...names].map((name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } }));
}

function roles(bundle: Bundle, site: Site): JsonObject[] {
  const widens = !site.watchNamespace && site.release.minor > 2;
  const local = entries(bundle, 'permissions').map((entry) =>
    widens ? { ...entry, rules: [...listAt(entry, 'rules'), SEE_NAMESPACES] } : entry,
  );
  return [
    ...local.flatMap((entry) => roleAndBinding(bundle, entry, site, site.watchNamespace)),
    ...entries(bundle, 'clusterPermissions').flatMap((entry) => roleAndBinding(bundle, entry, site)),
  ];
}

function roleAndBinding(bundle: Bundle, entry: JsonObject, site: Site, namespace?: string): JsonObject[] {
  const apiVersion = `${RBAC_GROUP}/v1`;
  const kind = namespace ? 'Role' : 'ClusterRole';
  const name = generatedName(bundle.name, entry);
  const metadata = { name, ...(namespace && { namespace }) };
  const subjects = [{ kind: 'ServiceAccount', name: accountOf(entry), namespace: site.namespace }];
  return [
    { apiVersion, kind, metadata, rules: listAt(entry, 'rules') },
    { apiVersion, kind: `${kind}Binding`, metadata, roleRef: { apiGroup: RBAC_GROUP, kind, name }, subjects },
  ];
}

function deployments(bundle: Bundle, { namespace }: Site): JsonObject[] {
  return deploymentsOf(bundle).map((deployment) => ({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: textAt(deployment, 'name'), namespace, labels: objectAt(deployment, 'label') },
    spec: objectAt(deployment, 'spec'),
  }));
}

function placed(object: SourcedObject, { namespace }: Site): SourcedObject {
  const { json } = object;
  // OLM treats this kind as cluster-scoped. Helm then puts one without a namespace in the release's.
  const homeless = json.kind === 'VerticalPodAutoscaler' && !textAt(json, 'metadata.namespace');
  if (!homeless && !movesIntoNamespace(String(json.kind))) return object;
  return { ...object, json: { ...json, metadata: { ...objectAt(json, 'metadata'), namespace } } };
}
