import type { Api, KindSchema } from '../api';
import { flag, list, required, struct, text } from '../schema';
import { claimKinds } from './claim-kinds';
import { claimStatusFields, conditions } from './claim-status';
import { type Edition, fieldsIf } from './edition';
import { clusterKind, nodeSelector } from './parts';
import { podSchedulingContext } from './pod-scheduling-context';
import { poolStatusRequest } from './pool-status';
import { capacityRequirements, deviceClaim, opaque, selectors } from './requests';
import { resourceSlice, taint } from './slices';
import { v1alpha2Kinds } from './v1alpha2';

function deviceClass({ alpha, current }: Edition): KindSchema {
  const spec = struct('DeviceClassSpec', 'Which devices belong to the class, and how they are set up.', {
    config: list(
      'Settings for every device that is allocated through the class.',
      struct('DeviceClassConfiguration', 'Settings for one driver.', { opaque }),
    ),
    selectors,
    ...(alpha
      ? { suitableNodes: nodeSelector("The only nodes on which a driver's controller is asked. Only in 1.31.") }
      : { extendedResourceName: text("A name by which a container's `resources.limits` can ask for these devices.") }),
    ...fieldsIf(current, {
      extendedResourceRequest: struct('ExtendedResourceRequest', 'What one unit of that name takes. From 1.38.', {
        capacity: capacityRequirements,
      }),
    }),
  });
  return clusterKind('DeviceClass', 'deviceclasses', 'A kind of device that claims can ask for.', {
    spec: required(spec),
  });
}

function deviceTaintRule({ alpha }: Edition): KindSchema {
  const deviceSelector = struct('DeviceTaintSelector', 'The devices to taint. Without it, none are.', {
    all: flag('Whether to taint every device. From 1.38.'),
    device: text('Only devices of this name.'),
    driver: text('Only devices of this driver.'),
    pool: text('Only devices in this pool.'),
    ...fieldsIf(alpha, { deviceClassName: text('Only devices of this class.'), selectors }),
  });
  return clusterKind('DeviceTaintRule', 'devicetaintrules', 'Taints devices without the help of their driver.', {
    spec: required(
      struct('DeviceTaintRuleSpec', 'The taint and its devices.', { deviceSelector, taint: required(taint) }),
    ),
    status: struct('DeviceTaintRuleStatus', 'How the eviction of Pods is going. From 1.35.', { conditions }),
  });
}

function kindsOf(edition: Edition): KindSchema[] {
  const controller = text('A driver whose controller allocates the claim, in place of the scheduler. Only in 1.31.');
  const spec = { ...fieldsIf(edition.alpha, { controller }), devices: deviceClaim(edition) };
  return [deviceClass(edition), ...claimKinds(spec, claimStatusFields(edition)), resourceSlice(edition)];
}

function api(version: string, kinds: readonly KindSchema[]): Api {
  return { group: 'resource.k8s.io', version, module: 'resource', builtIn: true, kinds };
}

const alpha: Edition = { alpha: true, regrouped: false };
const current: Edition = { alpha: false, regrouped: true, current: true };
const currentKinds = [...kindsOf(current), deviceTaintRule(current)];

export const DEVICE_APIS: readonly Api[] = [
  api('v1alpha2', v1alpha2Kinds),
  api('v1alpha3', [
    ...kindsOf(alpha),
    deviceTaintRule(alpha),
    podSchedulingContext({ nameRequired: true }),
    poolStatusRequest,
  ]),
  api('v1beta1', kindsOf({ alpha: false, regrouped: false })),
  api('v1beta2', currentKinds),
  api('v1', currentKinds),
];
