import { isSopsEncrypted } from '../inputs/encrypted-secret';
import { SECRET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import type { JsonObject } from '../support/json';
import { type CredentialFinder, SECRET_VALUE } from '../views/credentials';
import { isGenerated } from '../views/live';
import { otherOwnerOf } from '../views/other-owners';

/** Why an object is not in the program. */
export type Omission = 'encrypted' | 'generated' | 'holds-secret' | 'owned' | 'secret' | 'vendor-addon';

/** `json` is the object without what a server added. */
export function omissionOf(
  dump: ManifestSet,
  object: Manifest,
  json: JsonObject,
  finder: CredentialFinder,
): Omission | undefined {
  if (isGenerated(object)) return 'generated';
  if (otherOwnerOf(dump, object)) return 'owned';
  if (isSopsEncrypted(json)) return 'encrypted';
  if (object.groupKind === SECRET) return 'secret';
  return finder.inJson(json).some(({ what }) => what === SECRET_VALUE) ? 'holds-secret' : undefined;
}
