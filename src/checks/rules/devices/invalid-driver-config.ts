import { DEVICE_CLASS, RESOURCE_CLASS } from '../../../kubernetes/device-kinds';
import type { Manifest } from '../../../manifests/manifest';
import { below, type FieldValue } from '../../../support/fields';
import { canonicalValues, claims, violation } from '../../devices/claims';
import { malformedDrivers } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';

export const invalidDriverConfig: IRule = {
  id: 'invalid-driver-config',
  severity: Severity.ERROR,
  summary: 'A config entry has opaque settings, and a driver is named by a domain.',
  check: (manifests) => [
    ...claims(manifests).flatMap(({ object, config }) => faults(object, config)),
    ...manifests.ofKind(DEVICE_CLASS).flatMap((object) => faults(object, canonicalValues(object, 'spec.config[]'))),
    ...manifests
      .ofKind(RESOURCE_CLASS)
      .flatMap((object) => malformedDrivers(object, canonicalValues(object, 'driverName'))),
  ],
};

function faults(object: Manifest, config: readonly FieldValue[]): Violation[] {
  return config.flatMap((entry) =>
    below(entry, 'opaque').length > 0
      ? malformedDrivers(object, below(entry, 'opaque.driver'))
      : violation(object, entry.field, 'The entry holds no settings.', 'Add opaque, with a driver and parameters.'),
  );
}
