import { type Fields, flag, required, type Schema, struct, text } from '../schema';
import type { Edition } from './edition';
import { healthCheckFields, remediationFields } from './health-check';
import { deletionOrder, maxInFlight, replicas, rollout, rolloutAfter, strategy } from './machine-deployment';
import {
  failureDomain,
  minReadySeconds,
  nodeLifecycle,
  readinessGates,
  removalTimeouts,
  templateMetadata,
} from './machines';
import { keyedBy, PATTERNS, upTo } from './values';

function variables(e: Edition, description: string): Schema {
  const variable = struct('ClusterVariable', 'The value of one variable of the ClusterClass.', {
    ...e.pick<Fields>({ definitionFrom: text('Deprecated: it must be empty.', { maxLength: 256 }) }, {}),
    name: required(upTo(256, 'The name of the variable.')),
    value: required({ description: 'Any JSON value.', 'x-kubernetes-preserve-unknown-fields': true }),
  });
  return e.items(description, variable, 1000, keyedBy('name'));
}

function machineGroup(e: Edition): Fields {
  return {
    metadata: templateMetadata(e),
    ...nodeLifecycle(e),
    replicas,
    variables: e.settings('VariableOverrides', 'Variables that differ for these machines.', {
      overrides: variables(e, "Values that replace the cluster's."),
    }),
  };
}

function healthCheck(e: Edition, v1beta2Title: string, v1beta2Fields: Fields = {}): Fields {
  const description = "Replaces the ClusterClass's health check.";
  const enabled = flag('Whether these machines are checked at all.');
  const fields = healthCheckFields(e);
  return e.pick<Fields>(
    { machineHealthCheck: struct('TopologyHealthCheck', description, { enable: enabled, ...fields }) },
    { healthCheck: e.settings(v1beta2Title, description, { enabled, ...fields, ...v1beta2Fields }) },
  );
}

function workerGroup(e: Edition): Fields {
  return {
    ...machineGroup(e),
    class: required(upTo(256, 'The class of worker, from the ClusterClass.')),
    minReadySeconds: minReadySeconds(e),
    name: required(upTo(63, 'A name that is unique in the cluster.', e.tightened({ pattern: PATTERNS.subdomain }))),
  };
}

function workers(e: Edition): Schema {
  const deployment = struct('DeploymentTopology', 'One MachineDeployment.', {
    ...workerGroup(e),
    failureDomain,
    ...healthCheck(e, 'DeploymentHealthCheck', {
      remediation: e.settings('DeploymentHealthRemediation', 'What is done about an unhealthy machine.', {
        maxInFlight,
        ...remediationFields,
      }),
    }),
    readinessGates: readinessGates(e),
    ...e.pick<Fields>(
      { strategy: strategy(e) },
      {
        deletion: e.settings('DeploymentTopologyDeletion', 'How machines are removed.', {
          ...removalTimeouts(e),
          order: deletionOrder,
        }),
        rollout,
      },
    ),
  });
  const pool = struct('MachinePoolTopology', 'One MachinePool.', {
    ...workerGroup(e),
    failureDomains: e.items('The failure domains to spread machines over.', upTo(256), 100),
  });
  return e.settings('WorkersTopology', 'The workers.', {
    machineDeployments: e.items('The MachineDeployments.', deployment, 2000, keyedBy('name')),
    machinePools: e.items('The MachinePools.', pool, 2000, keyedBy('name')),
  });
}

export function topology(e: Edition): Schema {
  const className = upTo(253, 'The name of the ClusterClass.', e.tightened({ pattern: PATTERNS.subdomain }));
  const namespace = upTo(63, "The ClusterClass's namespace, if it is another.", { pattern: PATTERNS.label });
  const classRef = struct('ClusterClassReference', 'The ClusterClass.', { name: required(className), namespace });
  return struct('Topology', "Has the cluster's objects made from a ClusterClass.", {
    ...e.pick<Fields>(
      { class: required(className), classNamespace: namespace, rolloutAfter },
      { classRef: required(classRef) },
    ),
    controlPlane: e.settings('ControlPlaneTopology', 'The control plane.', {
      ...machineGroup(e),
      ...healthCheck(e, 'ControlPlaneHealthCheck'),
      readinessGates: readinessGates(e),
      ...e.pick<Fields>(
        {},
        { rollout: e.settings('ControlPlaneTopologyRollout', 'When machines are replaced.', { after: rolloutAfter }) },
      ),
    }),
    variables: variables(e, "Values for the ClusterClass's variables."),
    version: required(upTo(256, 'The Kubernetes version of the cluster.')),
    workers: workers(e),
  });
}
