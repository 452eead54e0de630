import { KUBEADM_CONTROL_PLANE } from '../../../kubernetes/kinds';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { numberAt, objectAt, valueAt, valuesAt } from '../../../support/fields';
import { type Bootstrap, distinctOfKind, kubeadmOf } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults, violationIn } from './kubeadm-faults';

/** Where a choice is made, and its two sides. */
const CHOICES = [
  ['files[]', 'content', 'contentFrom'],
  ['users[]', 'passwd', 'passwdFrom'],
  ['joinConfiguration.discovery.file.kubeConfig.user', 'authProvider', 'exec'],
] as const;
const USER = CHOICES[2][0];
const INIT_TIMEOUT = 'initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds';
const JOIN_TIMEOUT = 'joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds';

export const conflictingSettings: IRule = {
  id: 'conflicting-settings',
  severity: Severity.ERROR,
  summary: 'Of two kubeadm settings that exclude each other, only one is set.',
  check: (manifests) => [
    ...kubeadmFaults(manifests, doubleChoices),
    ...distinctOfKind(manifests, KUBEADM_CONTROL_PLANE).flatMap((object) =>
      controlPlaneFaults(object).map((fault) => violationIn(kubeadmOf(object), fault)),
    ),
    ...kubeadmFaults(manifests, noLogin),
  ],
};

function both(field: string, first: string, second: string): Fault {
  return {
    field: `${field}.${second}`,
    message: `${first} and ${second} are both set, and Cluster API refuses that.`,
    fix: 'Remove one.',
  };
}

function doubleChoices({ spec }: Bootstrap): Fault[] {
  return CHOICES.flatMap(([pattern, first, second]) =>
    valuesAt(spec, pattern)
      .filter(({ value }) => valueAt(value, first) && valueAt(value, second))
      .map(({ field }) => both(field, first, second)),
  );
}

function noLogin({ spec }: Bootstrap): Fault[] {
  if (!objectAt(spec, 'joinConfiguration.discovery.file.kubeConfig') || objectAt(spec, USER)) return [];
  return [{ field: USER, message: 'The discovery kubeconfig has no way to log in.', fix: 'Set authProvider or exec.' }];
}

/** These read the object as written, because an empty `local` counts and the canonical form folds the timeouts. */
function controlPlaneFaults({ json }: Manifest): Fault[] {
  const spec = objectAt(json, 'spec.kubeadmConfigSpec');
  const etcd = objectAt(spec, 'clusterConfiguration.etcd');
  const faults: Fault[] = [];
  if (objectAt(etcd, 'local') && objectAt(etcd, 'external')) {
    faults.push(both('clusterConfiguration.etcd', 'local', 'external'));
  }
  if (numberAt(spec, INIT_TIMEOUT) !== numberAt(spec, JOIN_TIMEOUT)) {
    faults.push({
      field: JOIN_TIMEOUT,
      message: 'This timeout differs between init and join, and Cluster API refuses that.',
      fix: 'Set both to one value.',
    });
  }
  return faults;
}
