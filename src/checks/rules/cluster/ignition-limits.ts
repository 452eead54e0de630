import type { Fault } from '../../../manifests/fault';
import { valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

export const ignitionLimits: IRule = {
  id: 'ignition-limits',
  severity: Severity.ERROR,
  summary:
    'Ignition settings go with the ignition format, which takes no gzip files or boot commands and needs a feature gate.',
  check: (manifests) =>
    kubeadmFaults(manifests, ({ spec }) => (spec.format === 'ignition' ? underIgnition(spec) : withoutIgnition(spec))),
};

function withoutIgnition(spec: JsonObject): Fault[] {
  if (spec.ignition === undefined) return [];
  return [
    { field: 'ignition', message: 'These settings need the format ignition.', fix: 'Set format, or remove them.' },
  ];
}

function underIgnition(spec: JsonObject): Fault[] {
  const gzipped = valuesAt(spec, 'files[].encoding').filter(({ value }) => value === 'gzip' || value === 'gzip+base64');
  const refused = [...gzipped, ...valuesAt(spec, 'bootCommands')].map(({ field }) => ({
    field,
    message: 'Cluster API cannot write this in the ignition format.',
    fix: 'Remove it, or use the format cloud-config.',
  }));
  const gate = {
    field: 'format',
    message:
      'Cluster API refuses this format unless its KubeadmBootstrapFormatIgnition gate is on, and by default it is off.',
    fix: 'Turn the gate on in the management cluster, or use cloud-config.',
    severity: Severity.WARNING,
  };
  return [...refused, gate];
}
