import type { IRule } from '../../rule';
import { invalidEnv } from './invalid-env';
import { invalidMount } from './invalid-mount';
import { invalidPlacement } from './invalid-placement';
import { invalidPort } from './invalid-port';
import { invalidResources } from './invalid-resources';
import { invalidRestartPolicy } from './invalid-restart-policy';
import { invalidSchedule } from './invalid-schedule';
import { podSecurity } from './pod-security';
import { selectorMissesPods } from './selector-misses-pods';
import { serviceLeadsNowhere } from './service-leads-nowhere';

export const workloadRules: readonly IRule[] = [
  selectorMissesPods,
  invalidMount,
  invalidPort,
  invalidEnv,
  invalidResources,
  invalidPlacement,
  invalidRestartPolicy,
  invalidSchedule,
  serviceLeadsNowhere,
  podSecurity,
];
