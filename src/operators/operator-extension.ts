import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { Checks } from '../checks';
import { ensureNamespace } from '../core/namespaces';
import { provide, pruneAllowed } from '../core/notes';
import { noteUnknownProps, within } from '../core/prop-shape';
import { readCatalog } from '../inputs/olm/catalog-reader';
import type { InstallerGrant } from '../inputs/olm/installer-grants';
import { extensionNote, statedRelease } from '../inputs/olm/notes';
import { renderBundle } from '../inputs/olm/render';
import { UserError } from '../support/user-error';
import { addInstaller } from './installer';
import type { OperatorExtensionProps } from './operator-extension-props';
import { extensionShape } from './prop-shapes';
import { RENDERERS } from './renderers';
import { chartScope, releaseFor } from './surroundings';

/**
 * An operator that OLM v1 installs: its namespace, the installer account with its RBAC, and the ClusterExtension.
 */
export class OperatorExtension extends Construct {
  /**
   * The name of the ClusterExtension.
   */
  public readonly name: string;

  /**
   * The ClusterExtension.
   */
  public readonly clusterExtension: ApiObject;

  /**
   * The install namespace, if it is written.
   */
  public readonly namespaceObject?: ApiObject;

  /**
   * The installer account, if it is written.
   */
  public readonly serviceAccount?: ApiObject;

  /**
   * The installer's roles and their bindings, the cluster-wide ones first.
   */
  public readonly rbac: ApiObject[];

  private readonly grants: readonly InstallerGrant[];

  constructor(scope: Construct, id: string, props: OperatorExtensionProps) {
    super(scope, id);
    Checks.of(this);
    const unknown = within(this, () => extensionShape(props, ''));
    const release = releaseFor(this, props.olm);
    const bundle = props.bundle?._bundle;
    const packageName = props.packageName ?? bundle?.packageName;
    if (packageName === undefined)
      throw new UserError(`${this.node.path}: say what to install, with bundle or packageName.`);
    if (!bundle && !props.permissions && release.usesInstaller) {
      throw new UserError(
        `${this.node.path}: ${release.label} installs with an account that needs permissions. Give a bundle to ` +
          'derive them from, or permissions: InstallerPermissions.fromRules(), existingServiceAccount() or clusterAdmin().',
      );
    }

    const name = (this.name = props.name ?? id);
    const site = { release, namespace: props.installNamespace, watchNamespace: props.watchNamespace };
    const source = props.permissions?._source ?? { from: 'bundle' };
    const upgradesFrom = (props.upgradesFrom ?? []).map((each) => each._bundle);
    const home = chartScope(this);

    if (props.allowPrune !== undefined) pruneAllowed.attach(this, props.allowPrune);
    if (props.createNamespace ?? true) this.namespaceObject = ensureNamespace(home, site.namespace, release.id);
    const { accountName, account, rbac, grants } = addInstaller(home, {
      extensionName: name,
      accountName: props.serviceAccountName,
      site,
      source,
      bundle,
      upgradesFrom,
    });
    [this.serviceAccount, this.rbac, this.grants] = [account, rbac, grants];

    const version = props.version ?? bundle?.version.text;
    const spec = { ...props, name, packageName, version, site, accountName };
    const by = (this.clusterExtension = RENDERERS[release.api].extension(home, spec));
    const contents = props.catalog?.contents;
    const catalog = contents === undefined ? undefined : readCatalog(contents);
    this.node.defaultChild = by;
    noteUnknownProps(by, unknown);
    statedRelease.attach(by, release);
    extensionNote.attach(by, { bundle, upgradesFrom, permissions: source.from, catalog });
    if (bundle) provide(this, { objects: () => renderBundle(bundle, site), by });
  }

  /**
   * Each rule of the installer's roles, in the order written, with the reasons for it and any far-reaching power that it gives.
   */
  public explainPermissions(): InstallerGrant[] {
    return structuredClone([...this.grants]);
  }
}
