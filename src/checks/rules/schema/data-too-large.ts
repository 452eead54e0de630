import { CONFIG_MAP, SECRET } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { type IRule, Severity } from '../../rule';
import { storedEntries } from '../../schema/data-entries';
import { faultsIn, ofKinds } from '../../schema/faults';
import { belongsToSops } from '../../schema/sops';

const MOST_BYTES = 1024 * 1024;

export const dataTooLarge: IRule = {
  id: 'data-too-large',
  severity: Severity.ERROR,
  summary: 'The values of a ConfigMap or a Secret fit in 1 MiB.',
  check: (manifests) => faultsIn(ofKinds(manifests, CONFIG_MAP, SECRET), sizeFaults),
};

function sizeFaults(object: Manifest): Fault[] {
  if (belongsToSops(object.json, 'sops')) return [];
  const entries = [...storedEntries(object).values()];
  const bytes = entries.reduce((sum, { text, encoding }) => sum + Buffer.byteLength(text, encoding), 0);
  if (bytes <= MOST_BYTES) return [];
  const message = `The values take ${bytes} bytes, and the limit is ${MOST_BYTES}.`;
  return [{ field: entries[0].map, message, fix: `Spread them over several ${object.kind}s.` }];
}
