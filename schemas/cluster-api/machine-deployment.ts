import { choice, type Fields, flag, intOrString, required, type Schema, struct, use } from '../schema';
import { type Edition, V1BETA2 } from './edition';
import {
  clusterName,
  failureDomain,
  machineNaming,
  minReadySeconds,
  nodeLifecycle,
  readinessGates,
  reference,
  selector,
  templateMetadata,
} from './machines';
import { instant, int32, upTo } from './values';

export const rolloutAfter = instant('A time after which machines made before it are replaced.');
export const replicas = int32('How many machines there should be.');
/** The server itself limits the field behind a scale subresource. */
export const SCALABLE = { minimum: 0, maximum: 2 ** 31 - 1 };
export const deletionOrder = choice('DeletionOrder', 'Which machines go first.', ['Random', 'Newest', 'Oldest']);
export const maxInFlight = intOrString('How many machines, or what percentage, may be remediated at once.');

const remediation = (e: Edition): Schema =>
  e.settings('DeploymentRemediation', 'How fast unhealthy machines are replaced.', { maxInFlight });

export function strategy(e: Edition): Schema {
  return e.settings('DeploymentStrategy', 'How machines are replaced.', {
    ...e.pick<Fields>({ remediation: remediation(e) }, {}),
    rollingUpdate: e.settings('RollingUpdate', 'How many are replaced at a time.', {
      ...e.pick<Fields>({ deletePolicy: deletionOrder }, {}),
      maxSurge: intOrString('How many machines, or what percentage, may exist beyond `replicas`.'),
      maxUnavailable: intOrString('How many machines, or what percentage, may be missing.'),
    }),
    type: e.nowRequired(
      choice('StrategyType', 'Whether machines are replaced in turn, or when you delete them.', [
        'RollingUpdate',
        'OnDelete',
      ]),
    ),
  });
}

export const rollout = V1BETA2.settings('DeploymentRollout', 'When and how machines are replaced.', {
  after: rolloutAfter,
  strategy: strategy(V1BETA2),
});

function machineSpec(e: Edition): Schema {
  return struct('MachineSpec', 'What each machine is made of.', {
    bootstrap: required(
      struct('Bootstrap', 'Where the script that makes a node comes from.', {
        configRef: reference(e, 'The template of a bootstrap provider, such as a KubeadmConfigTemplate.'),
        dataSecretName: upTo(253, 'A Secret that holds the finished script.', { minLength: 0 }),
      }),
    ),
    clusterName,
    failureDomain,
    infrastructureRef: required(reference(e, 'The template that provides hosts.')),
    ...e.pick<Fields>({}, { minReadySeconds: minReadySeconds(e) }),
    ...nodeLifecycle(e),
    providerID: upTo(512, 'What ties a machine to its Node. The provider sets it.'),
    readinessGates: readinessGates(e),
    version: upTo(256, 'The Kubernetes version, such as `v1.34.3`.'),
  });
}

export function machineDeploymentSpec(e: Edition): Schema {
  return struct('MachineDeploymentSpec', 'The machines that there should be.', {
    clusterName,
    ...machineNaming(e),
    paused: flag('Whether changes wait.'),
    replicas: { ...replicas, ...SCALABLE },
    selector: required(use("The machines that belong here. It must match the template's labels.", selector)),
    template: required(
      struct('MachineTemplate', 'What each machine is copied from.', {
        metadata: templateMetadata(e),
        spec: e.nowRequired(machineSpec(e)),
      }),
    ),
    ...e.pick<Fields>(
      {
        minReadySeconds: minReadySeconds(e),
        progressDeadlineSeconds: int32('Deprecated: how long a rollout may stall before it is reported.'),
        revisionHistoryLimit: int32('Deprecated: how many old MachineSets to keep.'),
        rolloutAfter,
        strategy: strategy(e),
      },
      {
        deletion: e.settings('DeploymentDeletion', 'How the pool shrinks.', { order: deletionOrder }),
        remediation: remediation(e),
        rollout,
      },
    ),
  });
}
