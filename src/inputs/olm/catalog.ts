import type { Version } from '../../kubernetes/semver';
import type { Bundle } from './bundle';

/** One bundle's place in a channel, with the bundles that upgrade to it. */
export interface ChannelEntry {
  readonly name: string;
  /** What `replaces` and `skips` name. */
  readonly follows: readonly string[];
  readonly skipRange?: string;
}

export interface CatalogBundle {
  readonly name: string;
  readonly version: Version;
  /** Whether the catalog holds its manifests. */
  readonly embedded: boolean;
  /** Returns the bundle. If the catalog does not embed it, it has only its dependencies and install modes. */
  readonly open: () => Bundle;
  /** Returns the image that OLM unpacks, and those that the catalog lists with it. */
  readonly images: () => { readonly bundle?: string; readonly related: readonly string[] };
}

export interface CatalogPackage {
  readonly channels: Map<string, readonly ChannelEntry[]>;
  readonly bundles: Map<string, CatalogBundle>;
  /** Messages by `deprecationKey`. */
  readonly deprecations: Map<string, string>;
}

/** The contents of a catalog, by package. */
export interface Catalog {
  readonly path: string;
  readonly packages: ReadonlyMap<string, CatalogPackage>;
}

export function deprecationKey(schema: string, name = ''): string {
  return `${schema} ${name}`;
}
