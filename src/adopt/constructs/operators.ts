import { isBuiltInNamespace } from '../../core/namespaces';
import { type Release, releaseOf, WATCH_ANNOTATION } from '../../inputs/olm/releases';
import * as kinds from '../../kubernetes/kinds';
import { canonicalOf } from '../../manifests/canonical';
import { CATALOG_NAME_LABEL, DEPLOYMENT_CONFIG, EXTENSION_FIELDS } from '../../manifests/canonical/olm';
import type { Manifest } from '../../manifests/manifest';
import { follow } from '../../manifests/references';
import type { OperatorExtension } from '../../operators';
import { listAt, numberAt, objectAt, textAt, textsAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { recordKey } from '../../trees/record';
import type { Adoption } from '../adoption';
import { call, type Code, construct, library, member, present } from '../program/code';
import { allowPruneOf } from './delivery';
import type { Targets } from './targets';
import { duration, filled, textMapAt, unless, wholeAt } from './values';

const RULE_LISTS = {
  apiGroups: 'apiGroups',
  resources: 'resources',
  resourceNames: 'resourceNames',
  nonResourceUrls: 'nonResourceURLs',
};

/** Adds the catalogs and extensions of the clusters whose OLM release is known. */
export function addOperators(adoption: Adoption, targets: Targets): void {
  const catalogs = new Map<string, Code>();
  const eachOf = (kind: string, add: (object: Manifest, scope: Code, release: Release) => void): void => {
    for (const object of adoption.wanted.ofKind(kind)) {
      const release = releaseOf(object.target.olm);
      if (release) adoption.attempt(object, 'L2', () => add(object, targets.scopeOf(object), release));
    }
  };
  for (const kind of [kinds.CLUSTER_CATALOG, kinds.CLUSTER_CATALOG_V1ALPHA1]) {
    eachOf(kind, (catalog, scope) => catalogs.set(recordKey(catalog), addCatalog(adoption, scope, catalog)));
  }
  eachOf(kinds.CLUSTER_EXTENSION, (extension, scope, release) => {
    const catalog = follow(adoption.wanted, extension, kinds.CLUSTER_CATALOG);
    addExtension(adoption, scope, extension, release, catalog && catalogs.get(recordKey(catalog)));
  });
}

function addCatalog(adoption: Adoption, scope: Code, catalog: Manifest): Code {
  const canonical = canonicalOf(catalog);
  const id = adoption.freeId(scope, catalog.name, `${catalog.name}-catalog`);
  const minutes = wholeAt(canonical, 'spec.source.image.pollIntervalMinutes');
  const props = {
    name: unless(catalog.name, id),
    image: textAt(canonical, 'spec.source.image.ref') ?? '',
    labels: filled(textMapAt(canonical, 'metadata.labels')),
    pollInterval: duration(minutes && minutes * 60),
    priority: numberAt(canonical, 'spec.priority'),
  };
  adoption.program.startParagraph();
  const handle = adoption.add(construct(library('OperatorCatalog'), scope, id, props), `${catalog.name} catalog`);
  adoption.claim(member(handle, 'clusterCatalog'), catalog);
  return handle;
}

function addExtension(adoption: Adoption, scope: Code, extension: Manifest, release: Release, catalog: Code): void {
  const { name, target } = extension;
  const canonical = canonicalOf(extension);
  const namespace = textAt(canonical, EXTENSION_FIELDS.namespace) ?? '';
  const home = isBuiltInNamespace(namespace, target.olm)
    ? undefined
    : adoption.wanted.find(target, kinds.NAMESPACE, namespace);
  const id = adoption.freeId(scope, name, `${name}-operator`);
  const props = {
    name: unless(name, id),
    installNamespace: namespace,
    createNamespace: home || isBuiltInNamespace(namespace, target.olm) ? undefined : false,
    ...sourceProps(canonical, catalog),
    watchNamespace:
      textAt(canonical, 'spec.config.inline.watchNamespace') ??
      (release.watchNamespace === 'annotation'
        ? textMapAt(canonical, 'metadata.annotations')[WATCH_ANNOTATION]
        : undefined),
    deploymentConfig: objectAt(extension.json, DEPLOYMENT_CONFIG),
    crdUpgradeSafety: textAt(canonical, EXTENSION_FIELDS.crdSafety) === 'None' ? false : undefined,
    allowPrune: allowPruneOf(adoption.input, extension),
    ...(release.usesInstaller && installerProps(adoption, extension, namespace)),
  };
  adoption.program.startParagraph();
  const handle = adoption.add(construct(library('OperatorExtension'), scope, id, props), name);

  const { serviceAccount, rbac } = adoption.program.valueOf<OperatorExtension>(handle);
  const parts = rbac.map((part, index) => ({ part, code: member(handle, 'rbac', index) }));
  if (serviceAccount) parts.push({ part: serviceAccount, code: present(handle, 'serviceAccount') });
  if (home) adoption.claim(present(handle, 'namespaceObject'), home);
  for (const { part, code } of parts) {
    const kind = kinds.groupKind(kinds.groupOf(part.apiVersion), part.kind);
    const wanted = adoption.wanted.find(target, kind, part.name, part.metadata.namespace);
    if (wanted) adoption.claim(code, wanted);
  }
  adoption.claim(member(handle, 'clusterExtension'), extension);
}

function sourceProps(canonical: JsonObject, catalog: Code): JsonObject {
  const { [CATALOG_NAME_LABEL]: catalogName, ...labels } = textMapAt(
    canonical,
    'spec.source.catalog.selector.matchLabels',
  );
  return {
    packageName: textAt(canonical, EXTENSION_FIELDS.packageName),
    version: textAt(canonical, EXTENSION_FIELDS.version),
    channels: filled(textsAt(canonical, `${EXTENSION_FIELDS.channels}[]`)),
    catalog: catalog ?? (catalogName ? call(library('OperatorCatalog.fromName'), catalogName) : undefined),
    catalogLabels: filled(labels),
    selfCertified: textAt(canonical, EXTENSION_FIELDS.policy) === 'SelfCertified' || undefined,
  };
}

/**
 * Returns the installer's props. The construct takes over an account and roles that have the names it would give them.
 * Others stay separate objects.
 */
function installerProps(adoption: Adoption, { name, target, json }: Manifest, namespace: string): JsonObject {
  const accountName = textAt(json, 'spec.serviceAccount.name') ?? '';
  const usual = `${name}-installer`;
  const free = (kind: string, objectName: string, within?: string): Manifest | undefined => {
    const found = adoption.wanted.find(target, kind, objectName, within);
    return adoption.isFree(found) ? found : undefined;
  };
  const permissions = (factory: string, ...args: Code[]): Code =>
    call(library(`InstallerPermissions.${factory}`), ...args);
  const serviceAccountName = unless(accountName, usual);
  const role = free(kinds.CLUSTER_ROLE_BINDING, usual) && free(kinds.CLUSTER_ROLE, usual);
  if (free(kinds.SERVICE_ACCOUNT, accountName, namespace)) {
    if (free(kinds.CLUSTER_ROLE_BINDING, `${usual}-cluster-admin`)) {
      return { serviceAccountName, permissions: permissions('clusterAdmin') };
    }
    if (role) {
      const local = free(kinds.ROLE_BINDING, usual, namespace) && free(kinds.ROLE, usual, namespace);
      const options = local && { namespaceRules: rulesOf(local) };
      return { serviceAccountName, permissions: permissions('fromRules', rulesOf(role), options) };
    }
  }
  return { permissions: permissions('existingServiceAccount', accountName) };
}

function rulesOf({ json }: Manifest): JsonObject[] {
  return listAt(json, 'rules').map((rule) => ({
    ...Object.fromEntries(
      Object.entries(RULE_LISTS).map(([prop, field]) => [prop, filled(textsAt(rule, `${field}[]`))]),
    ),
    verbs: textsAt(rule, 'verbs[]'),
  }));
}
