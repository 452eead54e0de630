import { listAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Release } from './releases';
import { unsafeSchemaChanges } from './schema-changes';

interface CrdVersion {
  readonly name: string;
  readonly served: boolean;
  readonly storage: boolean;
  readonly schema: JsonObject;
}

/** Returns the reasons why OLM's preflight would refuse to replace one CRD with another. */
export function unsafeCrdChanges(before: JsonObject, after: JsonObject, release: Release): string[] {
  const next = new Map(versionsOf(after).map((version) => [version.name, version]));
  const stored = textsAt(before, 'status.storedVersions[]');
  const withinVersions = versionsOf(before).flatMap(({ name, storage, schema }) => {
    const kept = next.get(name);
    if (kept) return unsafeSchemaChanges(schema, kept.schema, release.crdCheck).map((change) => `${name} ${change}`);
    return storage || stored.includes(name) ? [`the stored version ${name} is removed`] : [];
  });
  const forgiven = new Set(release.crdCheck.forgivesOldFaults ? betweenServedVersions(before, release) : []);
  return [
    ...(textAt(before, 'spec.scope') === textAt(after, 'spec.scope') ? [] : ['the scope changes']),
    ...withinVersions,
    ...betweenServedVersions(after, release).filter((change) => !forgiven.has(change)),
  ];
}

function versionsOf(crd: JsonObject): CrdVersion[] {
  return listAt(crd, 'spec.versions').map((version) => ({
    name: textAt(version, 'name') ?? '',
    served: valueAt(version, 'served') === true,
    storage: valueAt(version, 'storage') === true,
    schema: objectAt(version, 'schema.openAPIV3Schema') ?? {},
  }));
}

/** Without a conversion webhook, an object written in one version is read in the others as it is. */
function betweenServedVersions(crd: JsonObject, release: Release): string[] {
  if (release.minor < 0 || textAt(crd, 'spec.conversion.strategy') === 'Webhook') return [];
  const served = versionsOf(crd)
    .filter((version) => version.served)
    .sort((a, b) => maturity(a.name) - maturity(b.name));
  return served.flatMap((older, index) =>
    served
      .slice(index + 1)
      .flatMap((newer) =>
        unsafeSchemaChanges(older.schema, newer.schema, release.crdCheck).map(
          (change) => `${older.name} to ${newer.name} ${change}`,
        ),
      ),
  );
}

/** Kubernetes ranks every alpha below every beta, and those below every stable version. */
function maturity(name: string): number {
  const match = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name);
  if (!match) return 0;
  const [, major, stage = 'stable', minor = 0] = match;
  return ['alpha', 'beta', 'stable'].indexOf(stage) * 1e12 + Number(major) * 1e6 + Number(minor);
}
