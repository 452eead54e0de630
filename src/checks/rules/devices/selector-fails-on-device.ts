import { prospectsOf } from '../../devices/allocation';
import { claims, violation } from '../../devices/claims';
import { supplyFor } from '../../devices/supply';
import { unpublishedReads } from '../../devices/unpublished';
import { type IRule, Severity } from '../../rule';

export const selectorFailsOnDevice: IRule = {
  id: 'selector-fails-on-device',
  severity: Severity.WARNING,
  summary:
    'No selector ends in an error on a provided device of its class, since that stops the scheduling of the Pod.',
  check: (manifests) =>
    claims(manifests).flatMap((claim) => {
      const supply = supplyFor(manifests, claim.object);
      if (!supply || !prospectsOf(supply)(claim).canBeMet) return [];
      return claim.demands.flatMap((demand) => {
        const { failure } = supply.match(claim.object, demand);
        if (!failure || unpublishedReads(supply, [demand]).length > 0) return [];
        const { object, field, device, error } = failure;
        const message = `It fails on ${device.pool}/${device.name} (${error}), and a Pod that comes to that device stays Pending.`;
        return violation(object, field, message, 'Guard it with has(), or build it with DeviceSelector.');
      });
    }),
};
