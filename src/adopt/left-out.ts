import { isSopsEncrypted } from '../inputs/encrypted-secret';
import { traitsOf } from '../kubernetes/kind-traits';
import { SECRET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { referencesTo } from '../plan/membership';
import { listAt, textAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { type CredentialFinder, SECRET_VALUE } from '../views/credentials';
import { isGenerated, isLive } from '../views/live';
import { namersOf } from '../views/namers';
import { otherOwnerOf, UNKNOWN_OWNER } from '../views/other-owners';

/** Why an object is not in the program. */
export type Omission =
  'encrypted' | 'generated' | 'holds-secret' | 'owned' | 'secret' | 'superseded' | 'unused' | 'vendor-addon';

/** Whether an object plays no part in the program, so that its content does not matter. */
export function isIgnored(omission: Omission | undefined): boolean {
  return omission === 'generated' || omission === 'owned' || omission === 'superseded' || omission === 'unused';
}

/** `json` is the object without what a server added. */
export function omissionOf(
  dump: ManifestSet,
  object: Manifest,
  json: JsonObject,
  finder: CredentialFinder,
): Omission | undefined {
  if (isGenerated(object)) return 'generated';
  const owner = otherOwnerOf(dump, object);
  if (owner) return owner === UNKNOWN_OWNER ? 'unused' : 'owned';
  if (isSuperseded(dump, object)) return 'superseded';
  if (isSopsEncrypted(json)) return 'encrypted';
  if (object.groupKind === SECRET) return 'secret';
  return finder.inJson(json).some(({ what }) => what === SECRET_VALUE) ? 'holds-secret' : undefined;
}

/** Whether a rollout left a template behind. Old MachineSets still name it, and a ClusterClass owns those that it uses. */
function isSuperseded(dump: ManifestSet, template: Manifest): boolean {
  return (
    traitsOf(template.groupKind).templateOf === 'machines' &&
    isLive(template) &&
    listAt(template.json, 'metadata.ownerReferences').every((owner) => textAt(owner, 'kind') === 'Cluster') &&
    referencesTo(dump, template).every(({ from }) => isGenerated(from)) &&
    namersOf(dump, template).length === 0
  );
}
