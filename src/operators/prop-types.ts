import type { Construct } from 'constructs';
import type { UnknownProp } from '../checks/rules/props/unknown-prop';
import { nearest } from '../manifests/nearest';
import { InstallerPermissions } from './installer-permissions';
import { OperatorBundle } from './operator-bundle';
import type { OperatorExtensionProps } from './operator-extension-props';

const NAMES = Object.keys({
  allowPrune: 0,
  bundle: 0,
  catalog: 0,
  catalogLabels: 0,
  channels: 0,
  crdUpgradeSafety: 0,
  createNamespace: 0,
  deploymentConfig: 0,
  installNamespace: 0,
  name: 0,
  olm: 0,
  packageName: 0,
  permissions: 0,
  selfCertified: 0,
  serviceAccountName: 0,
  upgradesFrom: 0,
  version: 0,
  watchNamespace: 0,
} satisfies Record<keyof OperatorExtensionProps, 0>);

/** The props that nothing reads, such as OLM v0's `channel`. */
export function unknownIn(props: OperatorExtensionProps): UnknownProp[] {
  return Object.entries(props).flatMap(([path, value]) =>
    value === undefined || NAMES.includes(path) ? [] : { path, similar: nearest(path, NAMES) },
  );
}

/** tsx runs a program without checking its types, and text in place of one of these would read as no value at all. */
export function refuseWrongTypes({ node }: Construct, props: OperatorExtensionProps): void {
  const { bundle, catalog, installNamespace, permissions, upgradesFrom = [] } = props;
  const demand = (holds: boolean, what: string): void => {
    if (!holds) throw new Error(`${node.path}: ${what}.`);
  };
  const isBundle = (each: unknown): boolean => each instanceof OperatorBundle;
  demand(typeof installNamespace === 'string', 'installNamespace must name a namespace');
  demand(!bundle || isBundle(bundle), 'bundle takes OperatorBundle.fromDirectory(path)');
  demand(
    Array.isArray(upgradesFrom) && upgradesFrom.every(isBundle),
    'upgradesFrom takes a list of bundles, such as [OperatorBundle.fromDirectory(path)]',
  );
  demand(
    !catalog || typeof catalog.name === 'string',
    'catalog takes an OperatorCatalog, or OperatorCatalog.fromName(name)',
  );
  demand(
    !permissions || permissions instanceof InstallerPermissions,
    'permissions takes InstallerPermissions.fromRules(), existingServiceAccount() or clusterAdmin()',
  );
}
