// Seeded histories of one user's program. All names start with the history's id, so that many can share a server.
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import fc from 'fast-check';
import { Delivery, ExistingCluster } from '../../../src';
import { addCluster, addObject, addOperator, hostsNamed, newFleet, repositoryUrl, synth } from '../../support/fleet';
import { allowing } from '../../support/history';
import { schemalessCrd } from './readiness';

const TOOLS = ['flux', 'argoCd', 'kubectl'] as const;
const MANAGERS = ['management', 'hub', 'itself', 'nobody'] as const;
const HOMES = ['own', 'shared', 'users'] as const;
const THINGS = ['claim', 'database', 'settings', 'pool', 'operator', 'volume', 'widget'] as const;

interface Site {
  isWritten: boolean;
  /** A site that nobody manages is an ExistingCluster. */
  manager: (typeof MANAGERS)[number];
  /** The namespace of its Cluster. The one named `users` is written by a chart of the user's. */
  home: (typeof HOMES)[number];
  hasWorkload: boolean;
  things: Set<string>;
  /** The things that depend on another object. */
  waiting: Set<string>;
  /** Things, or `cluster`. What was freed once stays freed. */
  freed: Set<string>;
}

interface Program {
  tool: (typeof TOOLS)[number];
  name: string;
  path: string;
  writesUsersNamespace: boolean;
  sites: Site[];
}

const toggle = (set: Set<string>, item: string) => set.delete(item) || set.add(item);
const pick = <T>(items: readonly T[], dice: number): T => items[dice % items.length];
const another = <T>(items: readonly T[], now: T, dice: number): T =>
  pick(
    items.filter((each) => each !== now),
    dice,
  );

/** All that a user can change. */
const CHANGES: Record<string, (program: Program, site: Site, dice: number) => unknown> = {
  tool: (program, _, dice) => (program.tool = another(TOOLS, program.tool, dice)),
  name: (program) => (program.name = program.name === 'fleet' ? 'metal' : 'fleet'),
  path: (program) => (program.path = program.path === 'dist' ? 'deploy' : 'dist'),
  stack: (_, site) => (site.isWritten = !site.isWritten),
  management: (_, site, dice) => (site.manager = another(MANAGERS, site.manager, dice)),
  namespace: (_, site, dice) => (site.home = another(HOMES, site.home, dice)),
  "user's namespace": (program) => (program.writesUsersNamespace = !program.writesUsersNamespace),
  workload: (_, site) => (site.hasWorkload = !site.hasWorkload),
  pool: (_, site) => toggle(site.things, 'pool'),
  operator: (_, site) => toggle(site.things, 'operator'),
  object: (_, site, dice) => toggle(site.things, pick(THINGS, dice)),
  dependency: (_, site, dice) => toggle(site.waiting, pick(['claim', 'database', 'operator'], dice)),
  free: (_, site, dice) => site.freed.add(pick(['cluster', 'pool', 'operator', 'claim', 'database'], dice)),
};

const dice = fc.noBias(fc.nat(9999));
const change = fc.tuple(fc.noBias(fc.constantFrom(...Object.keys(CHANGES))), dice, dice);
const plot = fc.tuple(fc.tuple(dice, dice, dice), fc.array(change, { minLength: 8, maxLength: 8 }));

/** After the first commit, each has four changes. */
export const COMMITS = 3;

export class History {
  readonly id: string;
  /** What has happened, for the message of a failure. */
  readonly log: string[] = [];
  /** The objects that the user has freed, as `<resource without its group> <name>`. */
  readonly freed = new Set<string>();
  private readonly program: Program;
  private readonly changes: [string, number, number][];

  constructor(seed: number) {
    this.id = `h${seed}`;
    const [[[manager, home, extra], changes]] = fc.sample(plot, { seed, numRuns: 1 });
    const site = (isWritten: boolean): Site => ({
      isWritten,
      manager: pick(['management', ...MANAGERS], manager),
      home: pick(HOMES, home),
      hasWorkload: true,
      things: new Set(['claim', 'database', 'settings', 'pool', pick(THINGS, extra)]),
      waiting: new Set(extra % 2 ? ['claim'] : []),
      freed: new Set(),
    });
    const sites = [site(true), site(false)];
    this.program = { tool: 'flux', name: 'fleet', path: 'dist', writesUsersNamespace: home % 3 === 2, sites };
    this.changes = changes;
  }

  get usesFlux(): boolean {
    return this.program.tool === 'flux';
  }

  /** Makes the changes of the next commit. */
  advance(): void {
    const { sites } = this.program;
    const made = this.changes.splice(0, 4).map(([what, where, dice]) => {
      const written = sites.filter(({ isWritten }) => isWritten);
      const site = pick(what === 'stack' || written.length === 0 ? sites : written, where);
      CHANGES[what](this.program, site, dice);
      return what;
    });
    this.log.push(made.join(', '));
  }

  /** Synthesizes the program into a repository. */
  write(repository: string) {
    const { id, program } = this;
    const path = `${id}/${program.path}`;
    // One server plays every cluster, so each Flux needs a name of its own.
    const deliveries = new Map<string, Delivery>();
    const deliveryOn = (cluster: string): Delivery => {
      const options = { repositoryUrl, path, name: `${id}-${program.name}-${cluster}` };
      if (!deliveries.has(cluster)) deliveries.set(cluster, Delivery[program.tool](options));
      return deliveries.get(cluster)!;
    };
    const app = newFleet(deliveryOn('management'), join(repository, path));
    const hub = new ExistingCluster(app, 'hub', { delivery: deliveryOn('hub') });
    if (program.writesUsersNamespace) addObject(new Chart(app, 'users'), 'v1 Namespace', `${id}-users`);

    program.sites.forEach((site, index) => {
      const name = `${id}-${'ab'[index]}`;
      const { isWritten, manager, home, things, freed } = site;
      if (!isWritten) return;
      const delivery = deliveryOn(manager === 'management' || manager === 'hub' ? manager : name);
      if (manager === 'nobody') return this.addWorkload(new ExistingCluster(app, name, { delivery }), name, site);
      const stack = addCluster(app, name, {
        namespace: home === 'own' ? name : `${id}-${home}`,
        createNamespace: !(home === 'users' && program.writesUsersNamespace && manager === 'management'),
        management: manager === 'hub' ? hub : undefined,
        selfManaged: manager === 'itself',
        delivery,
        allowPrune: this.noteFreed(freed.has('cluster'), `clusters ${name}`),
      });
      if (things.has('pool')) {
        const allowPrune = this.noteFreed(freed.has('pool'), `machinedeployments ${name}-pool`);
        stack.addWorkerPool('pool', { hosts: hostsNamed(`${name}-worker`, 1), allowPrune });
      }
      this.addWorkload(stack.workload, name, site);
    });
    // These histories do harm on purpose, to see what Flux makes of it.
    return allowing('*', () => synth(app));
  }

  private addWorkload(scope: Construct, site: string, { hasWorkload, things, waiting, freed }: Site): void {
    if (!hasWorkload) return;
    const namespace = `${site}-shop`;
    addObject(scope, 'v1 Namespace', namespace);
    const first = addObject(scope, 'v1 ConfigMap', `${site}-first`, namespace);
    const accessModes = ['ReadWriteOnce'];
    const storage = { storage: '1Gi' };
    const makers: Record<string, [resource: string, make: (name: string) => Construct]> = {
      claim: [
        'persistentvolumeclaims',
        (name) =>
          addObject(scope, 'v1 PersistentVolumeClaim', name, namespace, {
            spec: { accessModes, resources: { requests: storage } },
          }),
      ],
      volume: [
        'persistentvolumes',
        (name) =>
          addObject(scope, 'v1 PersistentVolume', name, undefined, {
            spec: { accessModes, capacity: storage, hostPath: { path: '/srv/data' } },
          }),
      ],
      database: ['databases', (name) => addObject(scope, 'db.example.com/v1 Database', name, namespace)],
      settings: ['configmaps', (name) => addObject(scope, 'v1 ConfigMap', name, namespace)],
      operator: ['clusterextensions', (name) => addOperator(scope, name)],
      widget: [
        'widgets',
        (name) => {
          const { apiVersion, kind, metadata, spec }: any = schemalessCrd(`${site}.example.com`, 'Widget', ['v1']);
          addObject(scope, `${apiVersion} ${kind}`, metadata.name, undefined, { spec });
          return addObject(scope, `${site}.example.com/v1 Widget`, name, namespace);
        },
      ],
    };
    for (const [thing, [resource, make]] of Object.entries(makers)) {
      if (!things.has(thing)) continue;
      const construct = make(`${site}-${thing}`);
      if (waiting.has(thing)) construct.node.addDependency(first);
      if (this.noteFreed(freed.has(thing), `${resource} ${site}-${thing}`)) Delivery.allowPrune(construct);
    }
  }

  private noteFreed(isFreed: boolean, object: string): boolean {
    if (isFreed) this.freed.add(object);
    return isFreed;
  }
}
