import { MACHINE_DEPLOYMENT } from '../../../kubernetes/kinds';
import { Context } from '../../../manifests/context';
import { numberAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';

/** On the MachineDeployment of a pool whose replicas follow its hosts, and that was given none. */
export const leftWithoutHosts = new Context<boolean>();

export const emptyPool: IRule = {
  id: 'empty-pool',
  severity: Severity.WARNING,
  summary: 'A worker pool has a host, or says that it is meant to have no machine.',
  check: (manifests) =>
    manifests
      .ofKind(MACHINE_DEPLOYMENT)
      .filter(({ json, _source }) => leftWithoutHosts.on(_source.construct) && numberAt(json, 'spec.replicas') === 0)
      .map((object) => ({
        object,
        field: 'spec.replicas',
        message: 'The pool has no hosts, so it gets no machine and loses any that it has.',
        fix: 'Check the group or filter that gives its hosts, or set replicas to 0.',
      })),
};
