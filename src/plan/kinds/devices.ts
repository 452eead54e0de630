import * as devices from '../../kubernetes/device-kinds';
import { textAt } from '../../support/fields';
import { type Decision, harmless, type KindRow, on, REFUSED, risky, SAFE, type Subject } from './row';

function tainted({ object }: Subject): Decision {
  const effect = textAt(object.json, 'spec.taint.effect');
  return effect === 'NoExecute'
    ? risky('evicted-pods', 'It evicts every running Pod that has one of the devices and does not tolerate the taint.')
    : risky('other-devices', effect !== 'None' && 'Claims that do not tolerate the taint no longer get the devices.');
}

const RESELECTED = risky('other-devices', 'New claims may get other devices or settings than before, or none.');
const CLASS: KindRow = {
  added: SAFE,
  removed: risky('other-devices', 'New claims that ask for it get no device.'),
  fields: [on('', 'spec driverName parametersRef structuredParameters suitableNodes', RESELECTED)],
};
const CLAIM = harmless(on('', 'spec', REFUSED));

export const DEVICE_ROWS: Readonly<Record<string, KindRow>> = {
  [devices.DEVICE_CLASS]: CLASS,
  [devices.DEVICE_TAINT_RULE]: { added: tainted, removed: SAFE, fields: [on('', 'spec', tainted)] },
  [devices.POD_SCHEDULING_CONTEXT]: harmless(),
  [devices.RESOURCE_CLAIM]: CLAIM,
  [devices.RESOURCE_CLAIM_PARAMETERS]: harmless(on('', 'driverRequests shareable', RESELECTED)),
  [devices.RESOURCE_CLAIM_TEMPLATE]: CLAIM,
  [devices.RESOURCE_CLASS]: CLASS,
  [devices.RESOURCE_CLASS_PARAMETERS]: harmless(on('', 'filters vendorParameters', RESELECTED)),
};
