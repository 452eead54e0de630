import { plainTextSecret } from '../checks/rules/plain-text-secret';
import { InputError } from '../files/input-error';
import { describeObject } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { recordKey } from '../trees/record';
import type { Input } from './input';

const MOST_LISTED = 10;

/** Throws if the program would hold a credential that the objects' own tree has not accepted with a suppression. */
export function refuseCredentials(
  { manifests, objects, omissions, suppression }: Input,
  paths: readonly string[],
): void {
  const found = plainTextSecret
    .check(ManifestSet._from([...objects.values(), ...manifests.provided]))
    .filter(({ object }) => !omissions.has(recordKey(object)) && suppression(plainTextSecret.id, object) === undefined)
    .map(({ object, field, message }) => [
      `  ${object.originOf(field)}  ${describeObject(object)}  ${field}`,
      `    ${message}`,
    ]);
  if (found.length === 0) return;
  const more = found.length > MOST_LISTED ? [`  ... and ${found.length - MOST_LISTED} more`] : [];
  throw new InputError(
    paths.join(', '),
    `the program would hold credentials (${plainTextSecret.id}), so nothing was written.`,
    [
      ...found.slice(0, MOST_LISTED).flat(),
      ...more,
      "Move each into a Secret first, which in a host's files or commands replaces machines, or pass --secrets copy.",
    ],
  );
}
