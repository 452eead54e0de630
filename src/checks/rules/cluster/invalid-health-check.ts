import { MACHINE_HEALTH_CHECK } from '../../../kubernetes/kinds';
import { canonicalOf } from '../../../manifests/canonical';
import type { Fault } from '../../../manifests/fault';
import { numberAt, textAt, valueAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { distinctOfKind, shareOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { asWritten } from './canonical-faults';

const STARTUP = 'spec.nodeStartupTimeout';
const LIMIT = 'spec.maxUnhealthy';
const TEMPLATE_NAMESPACE = 'spec.remediationTemplate.namespace';
const LEAST_SECONDS = 30;

export const invalidHealthCheck: IRule = {
  id: 'invalid-health-check',
  severity: Severity.ERROR,
  summary: 'A MachineHealthCheck has a startup timeout, a limit and a template that its webhook takes.',
  check: (manifests) =>
    distinctOfKind(manifests, MACHINE_HEALTH_CHECK).flatMap((object) =>
      faultsOf(canonicalOf(object)).map((fault) => asWritten(object, fault)),
    ),
};

function faultsOf(canonical: JsonObject): Fault[] {
  const faults: Fault[] = [];
  const seconds = numberAt(canonical, STARTUP) ?? 0;
  if (seconds !== 0 && seconds < LEAST_SECONDS) {
    const message = `${seconds} seconds is less than the ${LEAST_SECONDS} that Cluster API demands.`;
    faults.push({ field: STARTUP, message, fix: 'Allow as long as a host takes to join, or use 0 for no limit.' });
  }
  const limit = valueAt(canonical, LIMIT);
  if (limit !== undefined && shareOf(limit, 100) === undefined) {
    const message = `${JSON.stringify(limit)} is neither a count nor a percentage.`;
    faults.push({ field: LIMIT, message, fix: 'Use a whole number without quotes, or text such as 40%.' });
  }
  if (textAt(canonical, TEMPLATE_NAMESPACE)) {
    faults.push({
      field: TEMPLATE_NAMESPACE,
      message: 'The template is in another namespace.',
      fix: "Move it to the health check's.",
    });
  }
  return faults;
}
