import { CONFIG_MAP, SECRET } from '../../../kubernetes/kinds';
import type { Syntax } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, objectAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { dataEntries } from '../../schema/data-entries';
import { faultsIn, ofKinds } from '../../schema/faults';
import { syntaxFaults } from '../../schema/syntax';

const FILE_NAME: Syntax = {
  pattern: /^(?!\.$|\.\.)[-.\w]+$/,
  maxLength: 253,
  allowed: 'letters, digits, "-", "_" and ".", without ".." in front',
};

export const invalidDataKey: IRule = {
  id: 'invalid-data-key',
  severity: Severity.ERROR,
  summary: 'The keys of a ConfigMap or a Secret are valid file names, and a ConfigMap has each only once.',
  check: (manifests) => faultsIn(ofKinds(manifests, CONFIG_MAP, SECRET), keyFaults),
};

function keyFaults(object: Manifest): Fault[] {
  return dataEntries(object).flatMap(({ map, key }) => {
    const field = childField(map, key);
    if (map === 'binaryData' && Object.hasOwn(objectAt(object.json, 'data') ?? {}, key)) {
      return [{ field, message: 'The key is in both data and binaryData.', fix: 'Remove one of them.' }];
    }
    return syntaxFaults(key, FILE_NAME, 'key', field);
  });
}
