import { describeObject, type Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { type Edge, orderOf, type Step } from '../../../manifests/order';
import { components } from '../../../manifests/order/components';
import { listed } from '../../../support/wording';
import { holdsOf } from '../../../views/promotions';
import { clusterOf, creatorOf, type Stage, stagingOf } from '../../../views/stages';
import { type IRule, Severity, type Violation } from '../../rule';
import { fluxCycles } from './flux-cycles';

const SHOWN_LINKS = 8;

const WHY: Readonly<Record<Edge['reason'], string>> = {
  namespace: 'lives in',
  crd: 'is defined by',
  operator: 'has a kind that comes with',
  reference: 'refers to',
  cluster: 'runs on',
  dependency: 'depends on',
};

export const dependencyCycle: IRule = {
  id: 'dependency-cycle',
  severity: Severity.ERROR,
  summary: "Objects must not wait for one another in a circle, by a program's dependencies or by Flux's dependsOn.",
  check: (manifests) => {
    const { cycles } = orderOf(manifests);
    return [...(cycles.length > 0 ? cycles.map(violationIn) : heldCircles(manifests)), ...fluxCycles(manifests)];
  },
};

interface Vertex {
  readonly id: number;
  readonly stage: Stage;
  edges: { readonly to: Vertex }[];
}

/** A promotion holds back whole stages, which can close a circle that the objects alone do not have. */
function heldCircles(manifests: ManifestSet): Violation[] {
  const { heldBy } = holdsOf(manifests);
  if (heldBy.size === 0) return [];
  const { units, stageOf } = stagingOf(manifests);
  const vertices = new Map(
    units.flatMap(({ stages }) => stages).map((stage, id): [Stage, Vertex] => [stage, { id, stage, edges: [] }]),
  );
  for (const [stage, vertex] of vertices) {
    const { unit, after } = stage;
    const awaited = stage === unit.stages[0] ? (heldBy.get(unit) ?? []).map(({ stages }) => stages.at(-1)) : [];
    const creation = stageOf.get(creatorOf(manifests, unit.target) as Manifest);
    vertex.edges = [...after, ...awaited, creation].flatMap((on) => (on ? { to: vertices.get(on) as Vertex } : []));
  }
  return components([...vertices.values()])
    .filter((knot) => knot.length > 1 && knot.some(({ stage }) => heldBy.has(stage.unit)))
    .map((knot) => {
      const { stage } = knot.find((each) => heldBy.has(each.stage.unit)) as Vertex;
      const others = new Set(knot.map((each) => clusterOf(each.stage.unit)));
      others.delete(clusterOf(stage.unit));
      return {
        object: stage.objects[0],
        message: `All of ${clusterOf(stage.unit)} waits for ${listed([...others])}, of which something needs a part of it. None can be applied first.`,
        fix: 'Remove one addDependency() along this circle, or call it on a narrower construct.',
      };
    });
}

function violationIn(knot: readonly Step[]): Violation {
  const members = new Set(knot);
  const links = knot.flatMap((from) =>
    from.edges.filter(({ to, wait }) => wait && members.has(to)).map((edge) => ({ from, edge })),
  );
  // A dependency is the one kind of link that users can take away.
  const { from, edge } = links.find((link) => link.edge.reason === 'dependency') ?? links[0];
  const object = from.manifest as Manifest;

  const phrases: string[] = [];
  let reason: Edge['reason'] | undefined;
  for (const next of [edge, ...wayBetween(edge.to, from, members)]) {
    reason ??= next.reason;
    if (!next.to.manifest) continue;
    phrases.push(`${WHY[reason]} ${describeObject(next.to.manifest)}`);
    reason = undefined;
  }
  const rest = phrases.length > SHOWN_LINKS ? `, and so on through ${phrases.length - SHOWN_LINKS} more` : '';
  return {
    object,
    message: `${describeObject(object)} ${phrases.slice(0, SHOWN_LINKS).join(', which ')}${rest}. None can be applied first.`,
    fix:
      edge.reason === 'dependency'
        ? 'Remove one addDependency() along this circle, or call it on a narrower construct.'
        : 'Move one of these objects out of what it is needed for.',
  };
}

/** The shortest way from one step to another. */
function wayBetween(start: Step, end: Step, within: ReadonlySet<Step>): Edge[] {
  const reached = new Map<Step, { readonly from: Step; readonly edge: Edge } | undefined>([[start, undefined]]);
  for (const from of reached.keys()) {
    for (const edge of from.edges)
      if (within.has(edge.to) && !reached.has(edge.to)) reached.set(edge.to, { from, edge });
  }
  const way: Edge[] = [];
  for (let link = reached.get(end); link; link = reached.get(link.from)) way.push(link.edge);
  return way.reverse();
}
