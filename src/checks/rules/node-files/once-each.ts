import type { Fault } from '../../../manifests/fault';

/** Leaves out repeats, which come about when the first host and those that join read the same file. */
export function onceEach(faults: readonly Fault[]): Fault[] {
  return [...new Map(faults.map((fault) => [`${fault.field} ${fault.message}`, fault])).values()];
}
