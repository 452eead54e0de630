import { CLUSTER_EXTENSION, CRD } from '../../../kubernetes/kinds';
import { describeObject, type Manifest } from '../../../manifests/manifest';
import { entryOf, groupBy } from '../../../support/maps';
import { listed } from '../../../support/wording';
import { installedBy } from '../../../views/operators/installations';
import { type IRule, Severity } from '../../rule';

export const objectOwnedTwice: IRule = {
  id: 'object-owned-twice',
  severity: Severity.ERROR,
  summary: 'No two extensions on a cluster install the same CRD, or any other object.',
  check(manifests) {
    const owners = new Map<string, Manifest>();
    return manifests.ofKind(CLUSTER_EXTENSION).flatMap((object) => {
      const ownerOf = ({ target, _identity }: Manifest): Manifest =>
        entryOf(owners, `${target.name} ${_identity}`, () => object);
      return [...groupBy(installedBy(manifests).get(object) ?? [], ownerOf)]
        .filter(([owner]) => owner !== object)
        .map(([owner, shared]) => {
          const crds = shared.filter(({ groupKind }) => groupKind === CRD);
          return {
            object,
            message: `The extension ${owner.name} also installs ${listed((crds.length > 0 ? crds : shared).map(describeObject))}. OLM adopts nothing, so the second install fails.`,
            fix: 'Keep one of the two extensions on this cluster.',
          };
        });
    });
  },
};
