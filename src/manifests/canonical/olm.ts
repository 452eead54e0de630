import { durationSeconds } from '../../kubernetes/duration';
import { CLUSTER_CATALOG, CLUSTER_CATALOG_V1ALPHA1, CLUSTER_EXTENSION, type GroupKind } from '../../kubernetes/kinds';
import { childField, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { dropDefaults, put, take } from './edit';
import type { CanonicalForm } from './form';

/** catalogd gives every catalog this label with its name. */
export const CATALOG_NAME_LABEL = 'olm.operatorframework.io/metadata.name';

export const DEPLOYMENT_CONFIG = 'spec.config.inline.deploymentConfig';

/** The fields of a ClusterExtension in its canonical form, which is v1's. */
export const EXTENSION_FIELDS = {
  namespace: 'spec.namespace',
  packageName: 'spec.source.catalog.packageName',
  channels: 'spec.source.catalog.channels',
  version: 'spec.source.catalog.version',
  policy: 'spec.source.catalog.upgradeConstraintPolicy',
  crdSafety: 'spec.install.preflight.crdUpgradeSafety.enforcement',
} as const;

interface Move {
  readonly from: string;
  readonly to: string;
  readonly convert?: (value: unknown) => unknown;
}

function renaming(...pairs: [unknown, unknown][]): (value: unknown) => unknown {
  return (value) => pairs.find(([old]) => old === value)?.[1] ?? value;
}

const FROM_V1ALPHA1: readonly Move[] = [
  { from: 'spec.installNamespace', to: EXTENSION_FIELDS.namespace },
  { from: 'spec.packageName', to: EXTENSION_FIELDS.packageName },
  { from: 'spec.channel', to: EXTENSION_FIELDS.channels, convert: (channel) => [channel] },
  { from: 'spec.version', to: EXTENSION_FIELDS.version },
  {
    from: 'spec.upgradeConstraintPolicy',
    to: EXTENSION_FIELDS.policy,
    convert: renaming(['Enforce', 'CatalogProvided'], ['Ignore', 'SelfCertified']),
  },
  {
    from: 'spec.preflight.crdUpgradeSafety.disabled',
    to: EXTENSION_FIELDS.crdSafety,
    convert: renaming([true, 'None'], [false, 'Strict']),
  },
];

const FROM_CATALOGD: readonly Move[] = [
  { from: 'spec.source.type', to: 'spec.source.type', convert: renaming(['image', 'Image']) },
  {
    from: 'spec.source.image.pollInterval',
    to: 'spec.source.image.pollIntervalMinutes',
    convert: (interval) => {
      const seconds = typeof interval === 'string' ? durationSeconds(interval) : undefined;
      return seconds === undefined ? interval : seconds / 60;
    },
  },
];

/** A form that is v1's, into which `moves` bring v1alpha1. */
function formWith(moves: readonly Move[], finish: (json: JsonObject) => void): CanonicalForm {
  const movesFor = (json: JsonObject): readonly Move[] =>
    textAt(json, 'apiVersion')?.endsWith('/v1alpha1') ? moves : [];
  return {
    normalize(json) {
      for (const { from, to, convert } of movesFor(json)) {
        const value = take(json, from) ?? undefined;
        if (value !== undefined) put(json, to, convert ? convert(value) : value);
      }
      finish(json);
    },
    wireField: (json, field) => movesFor(json).find(({ to }) => to === field.replace(/\[\d+\]$/, ''))?.from ?? field,
  };
}

const catalogForm = formWith(FROM_CATALOGD, (json) =>
  dropDefaults(json, {
    'spec.availabilityMode': 'Available',
    'spec.priority': 0,
    'spec.source.image.insecureSkipTLSVerify': false,
    [childField('metadata.labels', CATALOG_NAME_LABEL)]: textAt(json, 'metadata.name'),
  }),
);

export const OLM_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {
  [CLUSTER_EXTENSION]: formWith(FROM_V1ALPHA1, (json) =>
    dropDefaults(json, {
      'spec.source.sourceType': 'Catalog',
      [EXTENSION_FIELDS.policy]: 'CatalogProvided',
      [EXTENSION_FIELDS.crdSafety]: 'Strict',
    }),
  ),
  [CLUSTER_CATALOG]: catalogForm,
  [CLUSTER_CATALOG_V1ALPHA1]: catalogForm,
};
