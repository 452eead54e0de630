import { MACHINE_DEPLOYMENT } from '../../../kubernetes/kinds';
import { Context } from '../../../manifests/context';
import { numberAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';

/** On the MachineDeployment of a pool whose replicas follow its hosts: how many hosts it was given. */
export const hostsGiven = new Context<number>();

export const emptyPool: IRule = {
  id: 'empty-pool',
  severity: Severity.ERROR,
  summary: 'A worker pool has a host beyond its spares, or says that it is meant to have no machine.',
  check: (manifests) =>
    manifests
      .ofKind(MACHINE_DEPLOYMENT)
      .filter(
        ({ json, _source }) => hostsGiven.on(_source.construct) !== undefined && numberAt(json, 'spec.replicas') === 0,
      )
      .map((object) => ({
        object,
        field: 'spec.replicas',
        message: `The pool has ${hostsGiven.on(object._source.construct) ? 'only spare' : 'no'} hosts, so it gets no machine and loses any that it has.`,
        fix: 'Check the group or filter that gives its hosts, or set replicas to 0.',
      })),
};
