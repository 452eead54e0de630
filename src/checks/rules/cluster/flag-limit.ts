import { clusterApiShape } from '../../../kubernetes/cluster-api-shapes';
import type { Fault } from '../../../manifests/fault';
import { type Program, programsOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

const MAX_FLAGS = 100;
const MAX_NAME = 256;
const MAX_VALUE = 1024;

const HARM = 'From 1.11, Cluster API takes this but can make no machine from it.';

export const flagLimit: IRule = {
  id: 'flag-limit',
  severity: Severity.ERROR,
  summary: "Flags in v1beta1 keep to v1beta2's limits, since Cluster API writes each machine's settings in v1beta2.",
  check: (manifests) =>
    kubeadmFaults(manifests, (bootstrap) => programsOf(bootstrap).flatMap(excesses))
      // The schema reports them in a list of flags.
      .filter(({ object }) => object && clusterApiShape(object).flags === 'map'),
};

function excesses({ component, field: path, flags }: Program): Fault[] {
  const fix = `Move settings to a configuration file of ${component}.`;
  const entries = [...flags.values()].filter(({ field }) => field);
  const faults = entries.flatMap(({ name, value = '', field = path }): Fault[] => {
    if (name === '' || [...name].length > MAX_NAME) {
      return [{ field, message: `A flag's name must have 1 to ${MAX_NAME} characters. ${HARM}`, fix: 'Correct it.' }];
    }
    const { length } = [...value];
    if (length <= MAX_VALUE) return [];
    return [{ field, message: `--${name} has ${length} characters, and the limit is ${MAX_VALUE}. ${HARM}`, fix }];
  });
  if (entries.length <= MAX_FLAGS) return faults;
  const message = `${component} gets ${entries.length} flags, and the limit is ${MAX_FLAGS}. ${HARM}`;
  return [{ field: path, message, fix }, ...faults];
}
