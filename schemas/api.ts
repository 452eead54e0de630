import type { Schema } from './schema';

/** How the server addresses a kind. */
export interface KindNames {
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
}

/** One kind in one API version. */
export interface KindSchema extends KindNames {
  /** A struct titled like the kind's class, with every top-level field but apiVersion, kind and metadata. */
  readonly schema: Schema;
  /** What the L1 class spells out, where that is less than the schema. */
  readonly l1?: Schema;
  /** Whether the kind's List gets an L1 class too. */
  readonly list?: boolean;
}

/** One version of an API group. It becomes one jsii submodule of L1 classes, unless `noL1` is set. */
export interface Api {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  /** The submodule's name, less the version. */
  readonly module: string;
  /** Whether kube-apiserver serves it itself, and not through CRDs. */
  readonly builtIn?: boolean;
  /** Whether upstream publishes no CRDs, so that this package ships its own in crds/. */
  readonly shipsCrds?: boolean;
  /** Whether each release adds fields under the same version, so that one which we lack may be real. */
  readonly growing?: boolean;
  /** Set where only the checks need the schemas, so that they do not become public classes. */
  readonly noL1?: boolean;
  readonly kinds: readonly KindSchema[];
}

export function apiVersionOf(api: Api): string {
  return api.group ? `${api.group}/${api.version}` : api.version;
}
