import { DRA_FEATURES, DRA_GATE, TAINT_RULES_GATE } from '../../kubernetes/dra-releases';
import { type Component, kubernetesRelease, namesIn, settingsOf } from '../../kubernetes/settings';
import { NODE_LABEL } from '../../kubernetes/settings/field-effects';
import { textAt } from '../../support/fields';
import type { ClusterView, NodeView, Program } from '../../views/clusters';
import type { RiskId } from '../risks';
import { type Harm, harmsBy, operationOf, unjudged } from './harm';

/** The old and the new one of something. */
export type Both<T> = readonly [before: T, after: T];

/** Gates that only add an API and what serves it. To turn on any other is a change without a rule. */
const ADDITIVE_GATES: ReadonlySet<string> = new Set([DRA_GATE, TAINT_RULES_GATE, ...Object.keys(DRA_FEATURES)]);

/** Each program that both nodes run, as it was and as it will be. */
export function programsOfBoth([before, after]: Both<NodeView>): Both<Program>[] {
  return after.programs.flatMap((program) => {
    const former = before.programs.find(({ field }) => field === program.field);
    return former ? [[former, program] as const] : [];
  });
}

/** The risk that a flag, or the file that it names, is. */
export function riskOfFlag(name: string): RiskId | undefined {
  return name === 'encryption-provider-config' ? 'encryption-keys' : undefined;
}

/** What the table of settings says of the flags and gates in which two nodes differ. */
export function harmsOfFlags(nodes: Both<NodeView>, cluster: ClusterView | undefined): Harm[] {
  return programsOfBoth(nodes).flatMap((programs) => {
    const [before, after] = programs;
    const names = [...new Set([...before.flags.keys(), ...after.flags.keys()])].sort();
    return names.flatMap((name) => {
      const [was, is] = programs.map(({ flags }) => flags.get(name));
      const usual = valueWithout(after.component, name, cluster);
      const [older, newer] = [was, is].map((flag) => flag?.value ?? usual);
      if (older === newer) return [];
      if (name === 'feature-gates') return harmsOfGates(programs, nodes);
      if (name === 'node-labels') return harmsOfLabels([older, newer]);
      // The first is judged by the versions that go. The others lock nobody out while nobody can log in that way.
      if (name === 'runtime-config' || (name.startsWith('oidc-') && !before.flags.has('oidc-issuer-url'))) return [];
      const touch = { subject: `the ${after.component} flag ${name}`, operation: operationOf(was, is) };
      return harmsBy(settingsOf(after.component).get(name)?.effect, touch, riskOfFlag(name));
    });
  });
}

/** The value that a program has when the spec gives none, so that spelling it out changes nothing. */
function valueWithout(component: Component, name: string, cluster: ClusterView | undefined): string | undefined {
  switch (name) {
    case 'cluster-cidr':
      return cluster?.podRanges.map(({ cidr }) => cidr).join(',');
    case 'service-cluster-ip-range':
      return cluster?.serviceRanges.map(({ cidr }) => cidr).join(',');
    case 'service-account-issuer':
      return `https://kubernetes.default.svc.${textAt(cluster?.object.json, 'spec.clusterNetwork.serviceDomain') ?? 'cluster.local'}`;
    default:
      return settingsOf(component).get(name)?.default;
  }
}

/** A gate that the flag drops can be on by default in the new release, so what counts is its state. */
function harmsOfGates(programs: Both<Program>, nodes: Both<NodeView>): Harm[] {
  const { component } = programs[1];
  return [...new Set(programs.flatMap(({ gates }) => [...gates.keys()]))].sort().flatMap((gate): Harm[] => {
    const [was, is] = programs.map(({ gates }, side) => gates.get(gate) ?? isOnByDefault(gate, nodes[side].minor));
    const usual = isOnByDefault(gate, nodes[1].minor);
    if (was === is || (is && (usual || ADDITIVE_GATES.has(gate)))) return [];
    const cause = `${is === undefined ? 'drops' : is ? 'turns on' : 'turns off'} the gate ${gate}`;
    if (usual === undefined && is !== false) return [unjudged(cause)];
    const result = is
      ? 'Kubernetes leaves that off in this release, and it can change how running objects behave.'
      : settingsOf(component).get('feature-gates')?.effect?.harm;
    return [{ id: 'risky-setting', cause, result: result ?? '' }];
  });
}

function isOnByDefault(gate: string, minor: number | undefined): boolean | undefined {
  const release = kubernetesRelease(minor);
  return release && namesIn(release, 'gates').get(gate)?.endsWith('-on');
}

function harmsOfLabels(flags: Both<string | undefined>): Harm[] {
  const [before, after] = flags.map(
    (flag = '') => new Map(flag.split(',').map((pair) => [pair.split('=')[0].trim(), pair.trim()])),
  );
  return [...before]
    .filter(([key, pair]) => key && after.get(key) !== pair)
    .flatMap(([key, pair]) =>
      harmsBy(NODE_LABEL, { subject: `the node label ${key}`, operation: operationOf(pair, after.get(key)) }),
    );
}
