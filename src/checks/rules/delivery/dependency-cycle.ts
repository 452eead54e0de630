import { describeObject, type Manifest } from '../../../manifests/manifest';
import { type Edge, orderOf, type Step } from '../../../manifests/order';
import { type IRule, Severity, type Violation } from '../../rule';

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
  summary: 'Objects must not wait for one another in a circle.',
  check: (manifests) => orderOf(manifests).cycles.map(violationIn),
};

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
