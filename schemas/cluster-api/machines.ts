import { labelSelector, objectReference } from '../kubernetes/meta';
import { choice, type Fields, list, map, required, type Schema, struct, text, use } from '../schema';
import { type Edition, V1BETA2 } from './edition';
import { keyedBy, PATTERNS, seconds, upTo } from './values';

export const selector = labelSelector('Picks objects by their labels.');

export const clusterName = required(upTo(63, 'The name of the Cluster, in the same namespace.'));

export const kindAndName = {
  kind: required(upTo(63, 'The kind of the object.', { pattern: PATTERNS.kind })),
  name: required(upTo(253, 'The name of the object.', { pattern: PATTERNS.subdomain })),
};

const providerReference = struct('ProviderReference', 'Names an object in the same namespace, in any API version.', {
  apiGroup: required(upTo(253, 'The group of the object.', { pattern: PATTERNS.subdomain })),
  ...kindAndName,
});

export function reference(e: Edition, description: string): Schema {
  return use(description, e.pick(objectReference, providerReference));
}

export function templateMetadata(e: Edition): Schema {
  return e.settings('TemplateMetadata', 'Labels and annotations for the objects that are made.', {
    annotations: map('The annotations.', text()),
    labels: map('The labels.', text()),
  });
}

export function gates(e: Edition, description: string): Schema {
  const gate = struct('ConditionGate', 'A condition to wait for.', {
    conditionType: required(upTo(316, 'The type of the condition.', { pattern: PATTERNS.conditionType })),
    polarity: choice('Polarity', 'Whether True or False is the good status.', ['Positive', 'Negative']),
  });
  return e.items(description, gate, 32, keyedBy('conditionType'));
}

export function readinessGates(e: Edition): Schema {
  return gates(e, 'Further conditions that a machine needs to be ready.');
}

export function machineNaming(e: Edition): Fields {
  const naming = e.settings('MachineNaming', 'How machines are named.', {
    template: upTo(256, 'A Go template, which must use `.random`.'),
  });
  return e.pick<Fields>({ machineNamingStrategy: naming }, { machineNaming: naming });
}

/** How long each step of removing a machine may take, as durations in v1beta1 and as seconds in v1beta2. */
export function removalTimeouts(e: Edition): Fields {
  const steps = {
    nodeDeletionTimeout: 'How long to keep trying to delete the Node.',
    nodeDrainTimeout: 'How long to wait for pods to leave.',
    nodeVolumeDetachTimeout: 'How long to wait for volumes to detach.',
  };
  return Object.fromEntries(
    Object.entries(steps).map(([name, step]) => e.pick([name, text(step)], [`${name}Seconds`, seconds(step)])),
  );
}

const taints = list(
  'Taints that Cluster API puts on the Node.',
  struct('MachineTaint', 'Keeps pods off a node unless they tolerate it.', {
    effect: required(
      choice('TaintEffect', 'What happens to other pods.', ['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
    ),
    key: required(upTo(317, 'The name that tolerations match.', { pattern: PATTERNS.taintKey })),
    propagation: required(
      choice('TaintPropagation', 'Whether the taint is kept up, or set once.', ['Always', 'OnInitialization']),
    ),
    value: upTo(63, 'The value that tolerations match.', { pattern: PATTERNS.taintValue }),
  }),
  { minItems: 1, maxItems: 64, ...keyedBy('key', 'effect') },
);

const deletion = V1BETA2.settings('MachineDeletion', 'How a machine is removed.', removalTimeouts(V1BETA2));

/** What every description of machines has, and can change without replacing them. */
export function nodeLifecycle(e: Edition): Fields {
  return e.pick<Fields>(removalTimeouts(e), { deletion, taints });
}

export function minReadySeconds(e: Edition): Schema {
  const schema = seconds('How long a machine must be ready before it counts as available.');
  return e.pick({ ...schema, minimum: undefined }, schema);
}

export const failureDomain = upTo(256, 'The failure domain to place machines in.');
