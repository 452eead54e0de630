import type { Read } from '../../../inputs/dra/selector-analysis';
import { DEVICE_CLASS } from '../../../kubernetes/device-kinds';
import type { Manifest } from '../../../manifests/manifest';
import { prospectsOf } from '../../devices/allocation';
import { canonicalValues, claims, violation } from '../../devices/claims';
import { useInstead } from '../../devices/names';
import { type Supply, supplyFor } from '../../devices/supply';
import { unpublishedReads } from '../../devices/unpublished';
import { type IRule, Severity, type Violation } from '../../rule';

export const unknownDeviceAttribute: IRule = {
  id: 'unknown-device-attribute',
  severity: Severity.ERROR,
  summary:
    'Some provided device has each attribute and capacity that is asked about. It is a warning where the claim can be met without.',
  check: (manifests) => [
    ...claims(manifests).flatMap((claim) => {
      const supply = supplyFor(manifests, claim.object);
      if (!supply) return [];
      return unpublishedReads(supply, claim.demands, claim.constraints).map((read) =>
        unknown(claim.object, read, supply, prospectsOf(supply)(claim).canBeMet ? Severity.WARNING : Severity.ERROR),
      );
    }),
    ...manifests.ofKind(DEVICE_CLASS).flatMap((object) => {
      const supply = supplyFor(manifests, object);
      if (!supply) return [];
      const reads = unpublishedReads(supply, canonicalValues(object, 'spec'));
      return reads.map((read) => unknown(object, read, supply, Severity.WARNING));
    }),
  ],
};

function unknown(object: Manifest, read: Read & { field: string }, supply: Supply, severity: Severity): Violation {
  const { table, name, field } = read;
  const [domain, id] = name.split('/');
  const published = [...supply.names[table]].sort();
  const ids = published.filter((each) => each.startsWith(`${domain}/`)).map((each) => each.slice(domain.length + 1));
  const otherwise = 'Provide the slices of its driver.';
  const fix = ids.length > 0 ? useInstead(id, ids, otherwise) : useInstead(name, published, otherwise);
  const message = `No device has the ${table === 'capacity' ? 'capacity' : 'attribute'} ${name}.`;
  return { ...violation(object, field, message, fix), severity };
}
