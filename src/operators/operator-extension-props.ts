import type { OlmRelease } from '../inputs/olm/olm-release';
import type { InstallerPermissions } from './installer-permissions';
import type { OperatorBundle } from './operator-bundle';
import type { IOperatorCatalog } from './operator-catalog';

/**
 * Properties of an `OperatorExtension`.
 */
export interface OperatorExtensionProps {
  /**
   * The namespace that the operator runs in. It cannot change once the extension exists.
   */
  readonly installNamespace: string;

  /**
   * Whether to write the install namespace. One that Kubernetes or OpenShift brings is never written.
   *
   * @default true
   */
  readonly createNamespace?: boolean;

  /**
   * The name of the ClusterExtension, of at most 53 characters.
   *
   * @default - the construct id
   */
  readonly name?: string;

  /**
   * The release of OLM on the cluster.
   *
   * @default - the one that the cluster states
   */
  readonly olm?: OlmRelease;

  /**
   * The bundle to install. It gives the package, the version and the installer's RBAC, and its CRDs check your
   * custom resources. OLM itself still takes the bundle from a catalog.
   *
   * @default - none, so `packageName` and `permissions` are needed
   */
  readonly bundle?: OperatorBundle;

  /**
   * The bundle that is installed now, and any that the upgrade passes through. The installer may replace their
   * objects, and the upgrade is checked. It may also install each but the oldest. Remove them once it is done.
   *
   * @default - none
   */
  readonly upgradesFrom?: OperatorBundle[];

  /**
   * The package, as the catalogs name it.
   *
   * @default - that of `bundle`
   */
  readonly packageName?: string;

  /**
   * A version such as `1.2.3`, or a range such as `>=1.2.0 <2.0.0` within which OLM upgrades by itself.
   *
   * A comma or a space means "and", `||` means "or", and `1.2` means `1.2.x`. `!=`, `~` and `^` work. Write `x` for a
   * wildcard, since the server refuses `*` in most places, and hyphen ranges. A range admits prereleases only if it
   * names one.
   *
   * @default - exactly that of `bundle`, or without one the highest in `channels`, which must then be given
   */
  readonly version?: string;

  /**
   * The channels to take bundles from.
   *
   * @default - every channel; OLM never uses a package's default channel
   */
  readonly channels?: string[];

  /**
   * The one catalog to take the package from. On OpenShift 4.17, which cannot select one, it only serves the checks.
   *
   * @default - every catalog on the cluster
   */
  readonly catalog?: IOperatorCatalog;

  /**
   * The labels of the catalogs to take the package from.
   *
   * @default - every catalog on the cluster
   */
  readonly catalogLabels?: Record<string, string>;

  /**
   * What the installer account may do. From upstream OLM 1.11 there is no such account, and none is written.
   *
   * @default - the least that installs `bundle`
   */
  readonly permissions?: InstallerPermissions;

  /**
   * The name of the installer account that is written. It cannot change once the extension exists.
   *
   * @default - the extension's name and `-installer`
   */
  readonly serviceAccountName?: string;

  /**
   * The one namespace that the operator watches, where the release and the bundle allow that.
   *
   * @default - all namespaces
   */
  readonly watchNamespace?: string;

  /**
   * Changes to the operator's Deployments, where the release allows them: `affinity`, `annotations`, `env`,
   * `envFrom`, `nodeSelector`, `resources`, `tolerations`, `volumeMounts` and `volumes`, as Kubernetes writes them.
   *
   * @default - none
   */
  readonly deploymentConfig?: Record<string, unknown>;

  /**
   * Whether OLM may move to any version, down too, without an upgrade edge in the catalog.
   *
   * @default false
   */
  readonly selfCertified?: boolean;

  /**
   * Whether OLM refuses an upgrade whose CRDs could invalidate stored objects.
   *
   * @default true
   */
  readonly crdUpgradeSafety?: boolean;

  /**
   * Whether Flux or Argo CD may delete the extension once it leaves the tree. Its CRDs go with it, and with them
   * every custom resource.
   *
   * @default false
   */
  readonly allowPrune?: boolean;
}
