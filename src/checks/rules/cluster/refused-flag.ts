import { ADDED_FLAGS, REMOVED_FLAGS } from '../../../kubernetes/flag-history';
import { childField } from '../../../support/fields';
import { type FlagSet, flagSetsOf } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';
import { nodeFaults } from './kubeadm-faults';

/** From this minor the kubelet has no cloud provider built in. */
const NO_BUILT_IN_CLOUDS = 31;

export const refusedFlag: IRule = {
  id: 'refused-flag',
  severity: Severity.ERROR,
  summary: 'The kubelet and the control plane get no flag that makes their Kubernetes version exit.',
  check: (manifests) =>
    nodeFaults(manifests, (bootstrap) => {
      const { minor } = bootstrap;
      return flagSetsOf(bootstrap).flatMap((set) =>
        Object.keys(set.flags).flatMap((name) => {
          const problem = problemWith(set, name, minor ?? NaN);
          return problem ? { field: childField(set.path, name), ...problem } : [];
        }),
      );
    }),
};

function problemWith(
  { component, flags }: FlagSet,
  name: string,
  minor: number,
): Pick<Violation, 'message' | 'fix'> | undefined {
  if (name.startsWith('-')) {
    return {
      message: `kubeadm adds the dashes itself, so ${component} would exit on --${name}.`,
      fix: `Use ${name.replace(/^-+/, '')}.`,
    };
  }
  const removed = REMOVED_FLAGS.get(`${component} ${name}`) ?? Infinity;
  if (minor >= removed) {
    return {
      message: `${component} lost --${name} in Kubernetes 1.${removed}, and exits on it even when it is empty.`,
      fix: 'Remove the flag.',
    };
  }
  const added = ADDED_FLAGS.get(`${component} ${name}`) ?? 0;
  if (minor < added) {
    return {
      message: `${component} has --${name} only from Kubernetes 1.${added}, and 1.${minor} exits on it.`,
      fix: 'Remove the flag until the upgrade.',
    };
  }
  if (component !== 'kubelet' || name !== 'cloud-provider' || flags[name] === '' || flags[name] === 'external')
    return undefined;
  if (!(minor >= NO_BUILT_IN_CLOUDS)) return undefined;
  return {
    message: `The kubelet of Kubernetes 1.${minor} has no cloud provider built in.`,
    fix: 'Leave the value empty, or use external.',
  };
}
