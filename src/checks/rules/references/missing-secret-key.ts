import { resolveReference, secretReferences } from '../../../manifests/references';
import { textAt } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { listed } from '../../../support/wording';
import { type IRule, Severity } from '../../rule';
import { dataEntries } from '../../schema/data-entries';

export const missingSecretKey: IRule = {
  id: 'missing-secret-key',
  severity: Severity.ERROR,
  summary: 'A Secret holds the key that is read from it.',
  check: (manifests) =>
    secretReferences(manifests).flatMap((reference) => {
      const { from, row, field, nameField, name } = reference;
      const secret = resolveReference(manifests, reference);
      if (!secret) return [];
      const key = row.secretKey ?? textAt(from.json, `${field}.key`);
      const keys = dataEntries(secret).map((entry) => entry.key);
      // A Secret without data is filled in by something else.
      if (!key || keys.length === 0 || keys.includes(key)) return [];
      const meant = !row.secretKey && nearest(key, keys);
      return {
        object: from,
        field: row.secretKey ? nameField : `${field}.key`,
        message: `The Secret ${name} has no key ${key}, only ${listed(keys)}.`,
        fix: meant ? `Did you mean ${meant}?` : `Store the value under ${key}.`,
      };
    }),
};
