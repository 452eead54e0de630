import { wireField } from '../../../manifests/canonical';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { JsonObject } from '../../../support/json';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import type { MachineGroup } from '../../../views/clusters';
import type { Violation } from '../../rule';

/** Reports a fault of the canonical form at the field as it is written. */
export function asWritten(object: Manifest, fault: Fault): Violation {
  return { ...fault, object, field: wireField(object, fault.field) };
}

const bySettings = derived((groups: readonly MachineGroup[]) => [...groupBy(groups, ({ canonical }) => canonical)]);

/** Runs a check once on each distinct canonical form among some groups' settings. */
export function settingsFaults(
  groups: readonly MachineGroup[],
  check: (canonical: JsonObject) => readonly Fault[],
): Violation[] {
  return bySettings(groups).flatMap(([canonical, alike]) =>
    check(canonical).flatMap((fault) => alike.map(({ object }) => asWritten(object, fault))),
  );
}
