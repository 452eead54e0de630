import { objectReference } from '../kubernetes/meta';
import { choice, type Fields, intOrString, list, required, type Schema, struct, text, use } from '../schema';
import { type Edition, V1BETA2 } from './edition';
import { clusterName, kindAndName, selector } from './machines';
import { celRule, PATTERNS, seconds, upTo } from './values';

const STARTUP = 'How long a machine may be without a Node. Zero turns the check off.';
const CONDITIONS = 'Node conditions, any of which makes a machine unhealthy.';
const TEMPLATE = 'The template of an external remediation, instead of replacing the machine.';
const LASTING = 'How long it must last.';
const OWN_CONDITIONS = ['Ready', 'Available', 'HealthCheckSucceeded', 'OwnerRemediated', 'ExternallyRemediated'];

const atMost = intOrString('Remediate only while at most this number or percentage is unhealthy.');
const inRange = upTo(32, 'Remediate only while the unhealthy count is in this range, such as `[1-3]`.', {
  pattern: PATTERNS.range,
});

function nodeCondition(timeout: Fields): Schema {
  return struct('UnhealthyNodeCondition', 'A state of a Node that must not last.', {
    status: required(text('True, False or Unknown.', { minLength: 1 })),
    ...timeout,
    type: required(text('The type of the condition, such as Ready.', { minLength: 1 })),
  });
}

const machineCondition = struct('UnhealthyMachineCondition', 'A state of a Machine that must not last.', {
  status: required(choice('ConditionStatus', 'The status of the condition.', ['True', 'False', 'Unknown'])),
  timeoutSeconds: required(seconds(LASTING)),
  type: required(
    upTo(316, 'The type of the condition.', {
      pattern: PATTERNS.conditionType,
      ...celRule(
        `!(self in [${OWN_CONDITIONS.map((type) => `'${type}'`).join(',')}])`,
        `the health check itself affects ${OWN_CONDITIONS.join(', ')}, so it cannot test them`,
      ),
    }),
  ),
});

export const remediationFields = {
  templateRef: struct('RemediationTemplateReference', TEMPLATE, {
    apiVersion: required(upTo(317, 'The group and version of the object.', { pattern: PATTERNS.apiVersion })),
    ...kindAndName,
  }),
  triggerIf: V1BETA2.settings('RemediationTrigger', 'Stops remediation when too many machines fail at once.', {
    unhealthyInRange: inRange,
    unhealthyLessThanOrEqualTo: atMost,
  }),
};

const v1beta1Fields = {
  maxUnhealthy: atMost,
  nodeStartupTimeout: text(STARTUP),
  remediationTemplate: use(TEMPLATE, objectReference),
  unhealthyConditions: list(CONDITIONS, nodeCondition({ timeout: required(text(LASTING)) }), { maxItems: 100 }),
  unhealthyRange: inRange,
};

const v1beta2Fields = {
  checks: V1BETA2.settings('HealthChecks', 'What makes a machine unhealthy.', {
    nodeStartupTimeoutSeconds: seconds(STARTUP),
    unhealthyMachineConditions: V1BETA2.items('Machine conditions, any of which does.', machineCondition, 100),
    unhealthyNodeConditions: V1BETA2.items(
      CONDITIONS,
      nodeCondition({ timeoutSeconds: required(seconds(LASTING)) }),
      100,
    ),
  }),
  remediation: V1BETA2.settings('HealthRemediation', 'What is done about an unhealthy machine.', remediationFields),
};

/** What a MachineHealthCheck and a topology's health checks share. */
export function healthCheckFields(e: Edition): Fields {
  return e.pick<Fields>(v1beta1Fields, v1beta2Fields);
}

export function machineHealthCheckSpec(e: Edition): Schema {
  return struct('MachineHealthCheckSpec', 'Which machines to watch, and for what.', {
    clusterName,
    selector: required(use('The machines to watch.', selector)),
    ...healthCheckFields(e),
  });
}
