import { PREPROVISIONED_INVENTORY } from '../../../kubernetes/kinds';
import { addressField, distinctOfKind } from '../../../views/clusters';
import { hostsAround, placeOfHost, type ReadHost, readHosts } from '../../../views/clusters/hosts';
import { type IRule, Severity, type Violation } from '../../rule';

export const hostInTwoPools: IRule = {
  id: 'host-in-two-pools',
  severity: Severity.ERROR,
  summary: 'A host stands once in one inventory, in any spelling of its address and across all clusters of a network.',
  check: (manifests) =>
    distinctOfKind(manifests, PREPROVISIONED_INVENTORY).flatMap((inventory) => {
      const firsts = hostsAround(manifests, inventory);
      const firstOf = (host: ReadHost): ReadHost => firsts.get(host.key) ?? host;
      return readHosts(inventory)
        .filter((host) => firstOf(host) !== host && !isCopy(firstOf(host), host))
        .map((host) => repeated(firstOf(host), host));
    }),
};

/** One inventory can be on two clusters at once, as it is around a `clusterctl move`. */
function isCopy({ inventory: a }: ReadHost, { inventory: b }: ReadHost): boolean {
  return a !== b && a._identity === b._identity;
}

function repeated(first: ReadHost, host: ReadHost): Violation {
  const spelling = first.address === host.address ? '' : `, as ${first.address}`;
  return {
    object: host.inventory,
    field: addressField(host),
    message: `${host.address} is also in ${placeOfHost(first)}${spelling}. Two machines would bootstrap the same host.`,
    fix: first.inventory === host.inventory ? 'List it once.' : 'Remove it from one pool.',
  };
}
