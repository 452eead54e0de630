import { listAt, objectAt } from '../../../support/fields';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { installed } from '../../../views/addons/installed';
import type { Contents, HeldObject } from '../../../views/addons/payloads';
import { isMet, requirementsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { violationOf } from './complaints';

const isAbout = ({ groupKind }: HeldObject): boolean => /\.metallb\.io$|^BGPConfiguration\./.test(groupKind);
const relevantIn = derived(({ objects }: Contents) => objects.filter(isAbout));

/** An advertisement that neither names nor selects pools is for all in its namespace. */
function covers({ json, namespace }: HeldObject, pool: HeldObject): boolean {
  if (namespace && pool.namespace && namespace !== pool.namespace) return false;
  const names = listAt(json, 'spec.ipAddressPools');
  const selectors = listAt(json, 'spec.ipAddressPoolSelectors');
  const labels = objectAt(pool.json, 'metadata.labels') ?? {};
  return (
    names.length + selectors.length === 0 ||
    names.includes(pool.name) ||
    selectors.some((selector) => requirementsOf(selector).every((each) => isMet(each, labels)))
  );
}

function lackOf(pool: HeldObject, objects: readonly HeldObject[]): string | undefined {
  // Calico can announce what MetalLB only assigns.
  if (objects.some(({ json }) => listAt(json, 'spec.serviceLoadBalancerIPs').length > 0)) return undefined;
  const has = (kind: string): boolean => objects.some((each) => each.kind === kind && covers(each, pool));
  if (has('L2Advertisement')) return undefined;
  if (!has('BGPAdvertisement')) return 'No L2Advertisement or BGPAdvertisement in its namespace covers this pool';
  return has('BGPPeer') ? undefined : 'A BGPAdvertisement covers this pool, but there is no BGPPeer to tell';
}

export const metalLbUnadvertised: IRule = {
  id: 'metallb-unadvertised',
  severity: Severity.WARNING,
  summary: 'Each IPAddressPool of MetalLB is advertised.',
  check: (manifests) => {
    const provided = groupBy(manifests.provided.filter(isAbout), ({ target }) => target.name);
    return installed(manifests).flatMap(({ cluster: { object }, payloads, hasUnknownAddon }) => {
      if (hasUnknownAddon) return [];
      const objects = payloads.flatMap(({ contents }) => relevantIn(contents)).concat(provided.get(object.name) ?? []);
      return payloads.flatMap((payload) =>
        relevantIn(payload.contents).flatMap((held) => {
          const lack = held.kind === 'IPAddressPool' && lackOf(held, objects);
          if (!lack) return [];
          const message = `${lack}, so Services on ${object.name} get addresses that nothing answers for.`;
          return violationOf(payload, {
            held,
            message,
            fix: 'Add an L2Advertisement, or a BGPAdvertisement and a BGPPeer.',
          });
        }),
      );
    });
  },
};
