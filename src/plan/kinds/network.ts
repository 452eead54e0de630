import { objectAt, textAt } from '../../support/fields';
import { Impact } from '../change';
import { selectedBy, selectorOfService } from './pods';
import {
  type Decision,
  type EditedField,
  harmless,
  ifNew,
  type KindRow,
  on,
  REFUSED,
  risky,
  SAFE,
  type Subject,
  UNJUDGED,
} from './row';

const typesOf = ({ older, object }: EditedField): (string | undefined)[] =>
  [older, object].map(({ json }) => textAt(json, 'spec.type'));

function newAddress(edit: EditedField): Decision {
  const { before, after } = edit;
  if (typesOf(edit).includes('ExternalName')) return UNJUDGED;
  if (after === undefined) return { impact: Impact.NO_EFFECT, summary: 'The server keeps the clusterIP that it has.' };
  // The address that the server chose may be the one that is now written.
  return before === undefined && after !== 'None' ? UNJUDGED : REFUSED;
}

function newSelector({ object, comparison }: Subject): Decision {
  const selector = selectorOfService(object);
  const isServed = selector && selectedBy(comparison.after, object, selector).length > 0;
  return risky('lost-traffic', !isServed && 'No workload here has the Pods that it now selects.');
}

function removedService({ object, comparison }: Subject): Decision {
  if (textAt(object.json, 'spec.type') === 'LoadBalancer') {
    return risky('lost-traffic', 'Its outside address is released, and may go to another Service.');
  }
  const selector = selectorOfService(object);
  const [served] = selector ? selectedBy(comparison.after, object, selector) : [];
  return risky('lost-traffic', served && `${served.kind} ${served.name} stays, and loses this name.`);
}

const REROUTED = risky('lost-traffic', 'Clients that come the old way may no longer get through.');
const FILTERED = risky('network-policy', 'It may cut connections of running Pods, or open them to others.');

/** A policy that comes or goes with the workloads that it selects touches no others. */
function policy({ object, comparison }: Subject): Decision {
  const { before, after, pairs } = comparison;
  const selector = objectAt(object.json, 'spec.podSelector') ?? {};
  const selected = [before, after].flatMap((side) => selectedBy(side, object, selector));
  const isOwn = objectAt(selector, 'matchLabels') && selected.length > 0 && !selected.some((o) => pairs.otherOf(o));
  return isOwn ? SAFE : FILTERED;
}

/** A load balancer's or an ingress controller's settings are in annotations. */
const SETTINGS = on('metadata', 'annotations', UNJUDGED);

export const NETWORK_ROWS: Readonly<Record<string, KindRow>> = {
  'HTTPRoute.gateway.networking.k8s.io': { added: SAFE, fields: [on('', 'spec', REROUTED)] },
  'Ingress.networking.k8s.io': {
    added: SAFE,
    removed: REROUTED,
    fields: [
      SETTINGS,
      on('spec', 'rules[]$ rules[].http.paths[]$ tls[]$ tls[].hosts[]$', ifNew(SAFE)),
      on('', 'spec', REROUTED),
    ],
  },
  'IngressClass.networking.k8s.io': { ...harmless(SETTINGS, on('spec', 'controller', REFUSED)), removed: REROUTED },
  'NetworkPolicy.networking.k8s.io': { added: policy, removed: policy, fields: [on('', 'spec', FILTERED)] },
  Service: {
    added: SAFE,
    removed: removedService,
    fields: [
      SETTINGS,
      on('spec', 'clusterIP', newAddress),
      on('spec', 'loadBalancerClass', (edit) =>
        typesOf(edit).every((type) => type === 'LoadBalancer') ? REFUSED : undefined,
      ),
      on('spec', 'selector', newSelector),
      on('spec', 'ports[]$', ifNew(SAFE)),
      on('spec', 'ports$ sessionAffinity sessionAffinityConfig trafficDistribution', SAFE),
      on('spec', 'type', ({ before = 'ClusterIP', after }) =>
        before === 'ClusterIP' && after !== 'ExternalName'
          ? risky('network-policy', 'It can now be reached from outside the cluster.')
          : undefined,
      ),
      on('spec', 'externalIPs externalName loadBalancerIP loadBalancerSourceRanges ports type', REROUTED),
    ],
  },
};
