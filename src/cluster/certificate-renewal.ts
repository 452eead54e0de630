import { keyOfHost } from '../views/clusters/hosts';

const USUAL_LEAD_DAYS = 180;
/** Cluster API refuses a shorter lead. */
const LEAST_LEAD_DAYS = 7;

/** What decides whether a control plane can renew its certificates by replacing its machines. */
export interface Renewal {
  readonly endpointHost: string;
  readonly addresses: readonly string[];
  readonly replicas: number;
  readonly maxSurge: number;
  readonly validityDays?: number;
}

/** Returns how many days before their certificates expire the machines are replaced, unless that would do harm. */
export function defaultRenewalDays(renewal: Renewal): number | undefined {
  const { endpointHost, addresses, replicas, maxSurge, validityDays = Infinity } = renewal;
  // A renewal that finds no host would hang, and hold up every worker pool behind it.
  if (addresses.length < replicas + maxSurge) return undefined;
  // It would take the machine off the host that the endpoint names, and the endpoint cannot change.
  if (addresses.map(keyOfHost).includes(keyOfHost(endpointHost))) return undefined;
  return Math.max(LEAST_LEAD_DAYS, Math.min(USUAL_LEAD_DAYS, Math.floor(validityDays / 2)));
}
