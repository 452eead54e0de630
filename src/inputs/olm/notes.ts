import { Context } from '../../manifests/context';
import type { Bundle } from './bundle';
import type { Catalog } from './catalog';
import type { Release } from './releases';

/** What an `OperatorExtension` knows that its ClusterExtension does not show. */
export interface ExtensionNote {
  readonly bundle?: Bundle;
  readonly upgradesFrom: readonly Bundle[];
  /** Where the installer's permissions come from, or would on a release that has an installer. */
  readonly permissions: 'account' | 'bundle' | 'cluster-admin' | 'rules';
  /** The contents of the one catalog that it takes its package from. */
  readonly catalog?: Catalog;
}

// Each of these is attached to the ApiObject of a ClusterExtension or a ClusterCatalog.

export const extensionNote = new Context<ExtensionNote>();
export const statedRelease = new Context<Release>();
export const catalogContents = new Context<Catalog>();
