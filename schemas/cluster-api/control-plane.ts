import { choice, type Fields, intOrString, required, type Schema, struct, text, use } from '../schema';
import type { Edition } from './edition';
import { kubeadmConfigSpec } from './kubeadm-config';
import { replicas, rolloutAfter, SCALABLE } from './machine-deployment';
import { machineNaming, nodeLifecycle, readinessGates, reference, templateMetadata } from './machines';
import { int32, seconds, upTo } from './values';

function machineTemplate(e: Edition): Schema {
  const machine = {
    infrastructureRef: required(reference(e, 'The template that provides hosts.')),
    ...nodeLifecycle(e),
    readinessGates: readinessGates(e),
  };
  return struct('MachineTemplate', 'What each machine is copied from.', {
    metadata: templateMetadata(e),
    ...e.pick<Fields>(machine, { spec: required(struct('MachineSpec', 'What each machine is made of.', machine)) }),
  });
}

function remediation(e: Edition): Schema {
  const healthy = 'How long a new machine must stay healthy for a later failure to count as a new one.';
  const retry = 'How long to wait before trying again.';
  return e.settings('Remediation', 'How often an unhealthy machine is replaced.', {
    maxRetry: int32('How many times to try again.'),
    ...e.pick<Fields>(
      { minHealthyPeriod: text(healthy), retryPeriod: text(retry) },
      { minHealthyPeriodSeconds: seconds(healthy), retryPeriodSeconds: seconds(retry) },
    ),
  });
}

function rolloutFields(e: Edition): Fields {
  const before = e.settings('RolloutBefore', 'Replaces machines before their certificates expire.', {
    certificatesExpiryDays: int32('How many days before.', e.tightened({ minimum: 7 })),
  });
  const strategy = e.settings('RolloutStrategy', 'How machines are replaced.', {
    rollingUpdate: e.settings('RollingUpdate', 'The order of adding and removing.', {
      maxSurge: intOrString('1 adds a machine before removing one, and needs a spare host. 0 removes first.'),
    }),
    type: e.nowRequired(choice('StrategyType', 'Machines are always replaced in turn.', ['RollingUpdate'])),
  });
  const byDefault = { rollingUpdate: { maxSurge: 1 }, type: 'RollingUpdate' };
  return e.pick<Fields>(
    { rolloutAfter, rolloutBefore: before, rolloutStrategy: { ...strategy, default: byDefault } },
    {
      rollout: e.settings('Rollout', 'When and how machines are replaced.', { after: rolloutAfter, before, strategy }),
    },
  );
}

export function kubeadmControlPlaneSpec(e: Edition): Schema {
  return struct('KubeadmControlPlaneSpec', 'The control plane that there should be.', {
    kubeadmConfigSpec: e.onceRequired(kubeadmConfigSpec(e)),
    ...machineNaming(e),
    machineTemplate: required(machineTemplate(e)),
    ...e.pick<Fields>({ remediationStrategy: remediation(e) }, { remediation: remediation(e) }),
    replicas: use('How many machines there should be: an odd number, unless etcd is external.', replicas, SCALABLE),
    ...rolloutFields(e),
    version: required(upTo(256, 'The Kubernetes version, such as `v1.34.3`.')),
  });
}
