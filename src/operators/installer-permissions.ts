import { carrying, listOf, struct, texts, within } from '../core/prop-shape';
import type { PolicyRule } from '../inputs/olm/installer-grants';

/**
 * More rules for `InstallerPermissions.fromRules()`.
 */
export interface InstallerRulesOptions {
  /**
   * Rules that hold in the install namespace only.
   *
   * @default - none
   */
  readonly namespaceRules?: PolicyRule[];
}

const rulesShape = listOf(
  struct<PolicyRule>(
    { verbs: texts, apiGroups: texts, resources: texts, resourceNames: texts, nonResourceUrls: texts },
    'verbs',
  ),
);
const optionsShape = struct<InstallerRulesOptions>({ namespaceRules: rulesShape });

/** Where an installer's permissions come from. */
export type PermissionSource =
  | { readonly from: 'bundle' }
  | { readonly from: 'cluster-admin' }
  | { readonly from: 'account'; readonly name: string }
  | { readonly from: 'rules'; readonly rules: PolicyRule[]; readonly namespaceRules: PolicyRule[] };

/**
 * What the account may do with which OLM installs an operator, when that is not derived from a bundle.
 */
export class InstallerPermissions {
  /**
   * An account with these cluster-wide rules, and the one rule on the extension's own finalizers that OLM always needs.
   */
  public static fromRules(rules: PolicyRule[], options: InstallerRulesOptions = {}): InstallerPermissions {
    const unknown = within('InstallerPermissions.fromRules', () => [
      ...rulesShape(rules, 'rules'),
      ...optionsShape(options, 'options'),
    ]);
    return carrying(
      new InstallerPermissions({ from: 'rules', rules, namespaceRules: options.namespaceRules ?? [] }),
      unknown,
    );
  }

  /**
   * An account in the install namespace that you manage yourself. No account or RBAC is written.
   */
  public static existingServiceAccount(name: string): InstallerPermissions {
    return new InstallerPermissions({ from: 'account', name });
  }

  /**
   * An account that is bound to `cluster-admin`. Whoever can run a pod in the install namespace can act as it.
   */
  public static clusterAdmin(): InstallerPermissions {
    return new InstallerPermissions({ from: 'cluster-admin' });
  }

  /** @internal */
  public readonly _source: PermissionSource;

  private constructor(source: unknown) {
    this._source = source as PermissionSource;
  }
}
