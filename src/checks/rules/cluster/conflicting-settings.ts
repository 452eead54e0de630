import type { Kubeadm } from '../../../manifests/clusters';
import { numberAt, objectAt, valueAt, valuesAt } from '../../../manifests/fields';
import { type IRule, Severity } from '../../rule';
import type { Fault } from '../../schema/problem';
import { kubeadmFaults } from './kubeadm-faults';

/** Where a choice is made, and its two sides. */
const CHOICES = [
  ['files[]', 'content', 'contentFrom'],
  ['users[]', 'passwd', 'passwdFrom'],
  ['joinConfiguration.discovery.file.kubeConfig.user', 'authProvider', 'exec'],
] as const;
const USER = CHOICES[2][0];
const ETCD = 'spec.kubeadmConfigSpec.clusterConfiguration.etcd';
const JOIN_TIMEOUT = 'joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds';

export const conflictingSettings: IRule = {
  id: 'conflicting-settings',
  severity: Severity.ERROR,
  summary: 'Of two kubeadm settings that exclude each other, only one is set.',
  check: (manifests) =>
    kubeadmFaults(manifests, (kubeadm) => [
      ...doubleChoices(kubeadm),
      ...controlPlaneFaults(kubeadm),
      ...noLogin(kubeadm),
    ]),
};

function both(field: string, first: string, second: string): Fault {
  return {
    field: `${field}.${second}`,
    message: `${first} and ${second} are both set, and Cluster API refuses that.`,
    fix: 'Remove one.',
  };
}

function doubleChoices({ spec }: Kubeadm): Fault[] {
  return CHOICES.flatMap(([pattern, first, second]) =>
    valuesAt(spec, pattern)
      .filter(({ value }) => valueAt(value, first) && valueAt(value, second))
      .map(({ field }) => both(field, first, second)),
  );
}

function noLogin({ spec }: Kubeadm): Fault[] {
  if (!objectAt(spec, 'joinConfiguration.discovery.file.kubeConfig') || objectAt(spec, USER)) return [];
  return [{ field: USER, message: 'The discovery kubeconfig has no way to log in.', fix: 'Set authProvider or exec.' }];
}

/** These read the object as written, because an empty `local` counts and the canonical form folds the timeouts. */
function controlPlaneFaults({ object, isControlPlane }: Kubeadm): Fault[] {
  if (!isControlPlane) return [];
  const faults: Fault[] = [];
  if (objectAt(object.json, `${ETCD}.local`) && objectAt(object.json, `${ETCD}.external`)) {
    faults.push(both('clusterConfiguration.etcd', 'local', 'external'));
  }
  const [init, join] = [JOIN_TIMEOUT.replace('join', 'init'), JOIN_TIMEOUT].map((field) =>
    numberAt(object.json, `spec.kubeadmConfigSpec.${field}`),
  );
  if (init !== join) {
    faults.push({
      field: JOIN_TIMEOUT,
      message: 'This timeout differs between init and join, and Cluster API refuses that.',
      fix: 'Set both to one value.',
    });
  }
  return faults;
}
