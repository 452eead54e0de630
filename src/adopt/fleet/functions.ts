// Writes a family as one function, and each member as a call of it.
import { entryOf } from '../../support/maps';
import { filled } from '../constructs/values';
import {
  Block,
  Call,
  call,
  type Code,
  construct,
  Import,
  leavesOf,
  library,
  member,
  Packed,
  Spread,
  type Statement,
  statementOf,
  Template,
  Variable,
  Verbatim,
} from '../program/code';
import { CONTROL_PLANE, type Family, ownProps, type Props } from './families';
import { spelling, type Unit, usersOf } from './units';

/** A shorter value is easier to read in place. */
const SHORTEST_CONSTANT = 45;

const typeImport = (name: string): Import => new Import('cdk8s-preprovisioned', `type ${name}`);
const word = (text: string): Verbatim => new Verbatim(text);

export const OWN_PROPS = new Verbatim(
  [
    "type OwnProps = Partial<Omit<PreprovisionedClusterStackProps, 'controlPlane'>> & {",
    '  endpoint: ControlPlaneEndpoint;',
    '  controlPlane?: Partial<ControlPlaneOptions>;',
    '};',
  ].join('\n'),
  ['PreprovisionedClusterStackProps', 'ControlPlaneOptions'].map(typeImport),
);

export class Functions {
  /** The call that makes each member. */
  public readonly calls = new Map<Unit, Code>();
  /** The values that stand in several places. */
  public readonly constants = new Map<string, Statement>();
  private readonly heads = new Map<Family, { readonly name: Variable; readonly props: Record<string, Code>[] }>();
  private readonly users: Map<string, number>;

  constructor(
    private readonly app: Code,
    families: readonly Family[],
  ) {
    const own = new Map(families.flatMap(({ members, usual }) => members.map((each) => [each, ownProps(each, usual)])));
    const values = [...families.map(({ usual }) => usual), ...own.values()].flatMap((props) => [...props.values()]);
    this.users = usersOf(values.map((value) => [value, ...optionsIn(value.code).map((each) => spelling(each))]));
    for (const family of families) {
      const name = new Variable(hintOf(family));
      this.heads.set(family, { name, props: this.written(family.usual) });
      for (const unit of family.members) {
        const [props, controlPlane] = this.written(own.get(unit) ?? new Map());
        const all = filled({ ...props, controlPlane: filled(controlPlane) });
        const place = unit.stack ? [unit.stack.statement.variable, unit.name] : [unit.name];
        this.calls.set(unit, call(name, ...place, all && new Packed(all)));
      }
    }
  }

  /** @param patches what the function does to the stack or the pool before it returns it */
  public declarationOf(family: Family, patches: readonly Statement[]): Code {
    const { name, props: [usual, controlPlane] = [] } = this.heads.get(family) ?? {};
    const machines = (...args: Code[]): Spread => new Spread(call(word('machinesOf'), ...args));
    if (family.members[0].stack) {
      const own = {
        machines: machines(word('cluster.clusterName'), word('name')),
        ...usual,
        own: new Spread(word('props')),
      };
      const pool = call(member(word('cluster'), 'addWorkerPool'), word('name'), own);
      const parameters = '(cluster: PreprovisionedClusterStack, name: string, props: Partial<WorkerPoolOptions> = {})';
      const patched = [statementOf(pool, 'const pool = '), ...patches, statementOf(word('pool'), 'return ')];
      const body = patches.length > 0 ? patched : [statementOf(pool, 'return ')];
      const uses = [typeImport('WorkerPoolOptions')];
      return new Block('function ', name, new Verbatim(parameters, uses), body);
    }
    const stack = construct(library('PreprovisionedClusterStack'), this.app, word('name'), {
      ...usual,
      own: new Spread(word('props')),
      controlPlane: {
        machines: machines(word('name'), 'control-plane'),
        ...controlPlane,
        own: new Spread(word('controlPlane')),
      },
    });
    return new Block('function ', name, word('(name: string, { controlPlane, ...props }: OwnProps)'), [
      statementOf(stack, 'const cluster = '),
      ...patches,
      statementOf(call(word('clusters.push'), word('cluster'))),
      statementOf(word('cluster'), 'return '),
    ]);
  }

  /** The props of a stack or a pool, and then those of the control plane. */
  private written(props: Props): Record<string, Code>[] {
    const [outer, inner]: Record<string, Code>[] = [{}, {}];
    for (const [path, { code }] of props) {
      const value = this.named(code, path);
      if (path.startsWith(CONTROL_PLANE)) inner[path.slice(CONTROL_PLANE.length)] = value;
      else outer[path] = value;
    }
    return [outer, inner];
  }

  /** A constant for a long value that stands in several places, or else for the options in it. */
  private named(code: Code, hint: string): Code {
    const { text } = spelling(code);
    const isShared = text.length >= SHORTEST_CONSTANT && (this.users.get(text) ?? 0) > 1;
    if (isShared && !leavesOf(code).some(isLocal)) {
      return entryOf(this.constants, text, () => ({ ...statementOf(code), variable: new Variable(hint) })).variable;
    }
    const [options] = optionsIn(code);
    if (!options || !(code instanceof Call)) return code;
    return call(code.callee, ...code.args.slice(0, -1), this.named(options, `${hint} options`));
  }
}

/** Whether a part of an expression means something only in its place. */
function isLocal(leaf: Code): boolean {
  return leaf instanceof Variable || leaf instanceof Verbatim || leaf instanceof Template;
}

function optionsIn(code: Code): Code[] {
  return code instanceof Call && code.args.length > 1 ? code.args.slice(-1) : [];
}

function hintOf({ members }: Family): string {
  const isVirtualIp = (unit: Unit): boolean =>
    spelling((unit.stack ?? unit).options.endpoint).text.includes('.virtualIp(');
  return `add ${members.every(isVirtualIp) ? 'vip' : ''} ${members[0].stack ? 'pool' : 'cluster'}`;
}
