import { SECRET } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, textAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';
import { type DataEntry, storedEntries } from '../../schema/data-entries';
import { faultsIn } from '../../schema/faults';

const ACCOUNT = childField('metadata.annotations', 'kubernetes.io/service-account.name');

/** What each type demands: one key of every inner list, and perhaps something of its value. */
const TYPES = new Map<string | undefined, { keys: string[][]; content?: 'json' | 'some' }>([
  ['kubernetes.io/basic-auth', { keys: [['username', 'password']] }],
  ['kubernetes.io/dockercfg', { keys: [['.dockercfg']], content: 'json' }],
  ['kubernetes.io/dockerconfigjson', { keys: [['.dockerconfigjson']], content: 'json' }],
  ['kubernetes.io/ssh-auth', { keys: [['ssh-privatekey']], content: 'some' }],
  ['kubernetes.io/tls', { keys: [['tls.crt'], ['tls.key']] }],
]);

export const incompleteSecret: IRule = {
  id: 'incomplete-secret',
  severity: Severity.ERROR,
  summary: 'A Secret of a built-in type holds what that type demands.',
  check: (manifests) => faultsIn(manifests.ofKind(SECRET), secretFaults),
};

function secretFaults(secret: Manifest): Fault[] {
  const type = textAt(secret.json, 'type');
  if (type === 'kubernetes.io/service-account-token' && !textAt(secret.json, ACCOUNT)) {
    return [{ field: ACCOUNT, message: 'The token is for no account.', fix: 'Name the account in this annotation.' }];
  }
  const demands = TYPES.get(type);
  if (!demands) return [];
  const entries = storedEntries(secret);
  const absent = demands.keys.filter((choices) => !choices.some((key) => entries.has(key)));
  if (absent.length > 0) {
    const keys = absent.map((choices) => choices.join(' or ')).join(' and ');
    return [{ field: 'type', message: `A Secret of type ${type} needs ${keys}.`, fix: 'Add it, or use type Opaque.' }];
  }
  const entry = entries.get(demands.keys[0][0]);
  if (!entry || !demands.content || (demands.content === 'json' ? isJsonObject(entry) : entry.text)) return [];
  const message = demands.content === 'json' ? 'The value is not a JSON object.' : 'The value is empty.';
  return [{ field: childField(entry.map, entry.key), message, fix: `Store what the type ${type} stands for.` }];
}

function isJsonObject({ text, encoding }: DataEntry): boolean {
  try {
    return isObject(JSON.parse(Buffer.from(text, encoding).toString()) ?? {});
  } catch {
    return false;
  }
}
