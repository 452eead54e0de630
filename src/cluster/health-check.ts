import type { Duration } from 'cdk8s';
import type { HealthCheckModel } from './model';

const MINUTE = 60;

/**
 * When a machine counts as lost. The defaults outlast a server's reboot and the provider's installation.
 */
export interface HealthCheckOptions {
  /**
   * How long a node may be unready or unreachable.
   *
   * @default Duration.minutes(30)
   */
  readonly unhealthyTimeout?: Duration;

  /**
   * How long a new machine may take to become a node.
   *
   * @default Duration.minutes(60)
   */
  readonly startupTimeout?: Duration;

  /**
   * Nothing is replaced while more machines than this are unhealthy, as when a switch or a rack is down.
   *
   * @default 1
   */
  readonly maxUnhealthy?: number;
}

export function healthCheckModel(
  options: HealthCheckOptions,
  subject: Pick<HealthCheckModel, 'clusterName' | 'metadata' | 'selector'>,
): HealthCheckModel {
  const timeout = options.unhealthyTimeout?.toSeconds() ?? 30 * MINUTE;
  return {
    ...subject,
    maxUnhealthy: options.maxUnhealthy ?? 1,
    startupTimeout: options.startupTimeout?.toSeconds() ?? 60 * MINUTE,
    conditions: ['False', 'Unknown'].map((status) => ({ type: 'Ready', status, timeout })),
  };
}
