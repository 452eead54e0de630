import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { ControlPlaneEndpoint, type FleetApp, Hosts, InstallerPermissions } from '../../src';
import * as objectReader from '../../src/files/object-reader';
import { readRecord } from '../../src/trees/record';
import { filesIn, PROJECT, programFolder } from '../support/examples';
import { addCluster, addObject, hostsNamed } from '../support/fleet';
import { DELIVERIES, History } from '../support/history';
import { bundleOf } from '../support/operators';
import { type Site, SITE, siteProgram } from '../support/site-program';
import { hosts } from '../support/stack';

jest.mock('../../src/files/object-reader', () => {
  const real = jest.requireActual('../../src/files/object-reader');
  return { ...real, parseObjects: jest.fn(real.parseObjects) };
});

const [, FLUX] = DELIVERIES[1];
const site = (start: Site = {}, delivery = FLUX) => new History(siteProgram, { ...SITE, ...start }, delivery);
const general = (...lastBytes: number[]): Site => ({ general: { hosts: hosts(...lastBytes) } });
const [v1, v2] = ['1.0.0', '1.1.0'].map((version) =>
  bundleOf({ version, rules: [{ apiGroups: ['example.com'], resources: [`v${version[2]}s`], verbs: ['list'] }] }),
);

describe.each(DELIVERIES)('under %s', (_, delivery) => {
  const freedGpu: Site = { gpu: { hosts: hosts(41, 42), allowPrune: true } };
  test.each<[string, Site, Site, string]>([
    ['a host dropped from its list', {}, general(21, 22, 23), 'destructive:prod/general'],
    ['two hosts replaced at once', {}, general(21, 22, 25, 26), 'destructive:prod/general'],
    [
      'a control plane that shrinks with its list',
      {},
      { prod: { controlPlane: { hosts: hosts(11) } } },
      'destructive:prod/control-plane',
    ],
    [
      'a host that passes to another cluster while the replicas stay',
      {},
      { ...general(21, 22, 23, 25), batch: { hosts: hosts(24) } },
      'destructive:prod/general',
    ],
    [
      'a freed pool whose hosts go to another at once',
      freedGpu,
      { gpu: undefined, batch: { hosts: hosts(41) } },
      'destructive:prod/gpu',
    ],
    [
      'another endpoint',
      {},
      { prod: { endpoint: ControlPlaneEndpoint.loadBalancer('new.example.com') } },
      'destructive:prod',
    ],
    ['another CNI', {}, { cni: 'cilium/cilium:1' }, 'destructive:prod'],
    ['a skipped minor version', { lab: { kubernetesVersion: '1.32.3' } }, { lab: {} }, 'rejected:lab/control-plane'],
    ['an upgrade without upgradesFrom', { operator: { bundle: v1 } }, { operator: { bundle: v2 } }, 'rejected:prod'],
  ])('%s is refused, until it is allowed', (_, start, change, allowance) => {
    const history = site(start, delivery);
    expect(history.refusal(change, 'destructive:other').needs).toContain(`destructive:other,${allowance}`);
    history.write(change, history.refusal(change).needs);
    expect(filesIn(history.outdir)).toEqual(filesIn(history.fresh()));
  });

  test('the hosts of a cluster that left are kept from another, also in a plan', () => {
    const history = site({}, delivery);
    expect(history.write({ prod: undefined }, '*').printed).toContain('ALLOW=release:prod/control-plane ');
    const { '_fleet.json': head, ...others } = filesIn(history.outdir);
    expect(head).toContain('"hosts":["192.0.2.41","192.0.2.42"]');
    expect(filesIn(history.fresh())).toMatchObject(others);

    history.write({ batch: { hosts: hosts(51) } });
    const reuse = { batch: { hosts: hosts(51, 41) } };
    expect(history.refusal(reuse)).toEqual({
      message: expect.stringContaining('prod/gpu'),
      needs: 'destructive:lab/batch',
    });
    expect(history.plan(reuse).changes[0]).toMatchObject({ impact: 'destructive', hosts: ['192.0.2.41'] });
  });
});

test('under kubectl, where nothing guards it, a pool that was not freed cannot just leave', () => {
  expect(site({}, DELIVERIES[0][1]).refusal({ gpu: undefined }).needs).toBe('destructive:prod/gpu');
});

test('an allowance for one host lets no other go', () => {
  const history = site();
  history.refusal(general(21, 22), 'destructive:prod/general/192.0.2.24');
  history.write(general(21, 22, 23), ' destructive:prod/general/192.0.2.24 ,');
});

test.each(['destuctive:prod', 'release:'])('the allowance %s is refused even if none is needed', (allowance) => {
  expect(() => site().write({}, allowance)).toThrow(`CDK8S_PREPROVISIONED_ALLOW: "${allowance}": a`);
});

describe('an operator', () => {
  test('that is upgraded without upgradesFrom names the prop and what would stay', () => {
    const { message } = site({ operator: { bundle: v1 } }).refusal({ operator: { bundle: v2 } });
    expect(message).toMatch(/in upgradesFrom[^]*They are .*ClusterRole/);
  });

  test('under an open range is upgraded by its bundle alone', () => {
    site({ operator: { bundle: v1, version: '1.x' } }).refusal({ operator: { bundle: v2, version: '1.x' } });
  });

  test('whose installer keeps its rights needs no upgradesFrom', () => {
    const permissions = InstallerPermissions.clusterAdmin();
    const history = site({ operator: { bundle: v1, permissions } });
    expect(history.write({ operator: { bundle: v2, permissions } }).find('ClusterExtension', 'widgets')).toBeDefined();
  });
});

describe('the hosts of a guarded pool that left', () => {
  const reservedIn = ({ outdir }: History<Site>) => readRecord(outdir)!.reserved.flatMap(({ hosts }) => hosts);
  function withoutGpu(start: Site = {}) {
    const history = site(start);
    history.write({ gpu: undefined });
    expect(reservedIn(history)).toEqual(['192.0.2.41', '192.0.2.42']);
    return history;
  }

  test('cannot replace a dead host, whatever is allowed for that one', () => {
    const history = withoutGpu();
    history.refusal(general(21, 22, 23, 41));
    history.refusal(general(21, 22, 41), 'destructive:prod/general/192.0.2.23,destructive:prod/general/192.0.2.24');
  });

  test('are known in any spelling', () => {
    const history = site({ gpu: { hosts: Hosts.of(['GPU-1.example.com', '2001:db8::1']) } });
    history.write({ gpu: undefined });
    for (const host of ['gpu-1.example.com', '2001:db8:0::1']) history.refusal({ batch: { hosts: Hosts.of([host]) } });
  });

  test('are released one by one or all at once, and by nothing else', () => {
    const history = withoutGpu();
    history.write({}, '*,release:lab,release:prod/general');
    history.write({}, 'release:prod/gpu/192.0.2.41');
    expect(reservedIn(history)).toEqual(['192.0.2.42']);
    history.write({ batch: { hosts: hosts(41, 42) } }, 'release:prod/gpu');
    expect(reservedIn(history)).toEqual([]);
  });

  test('leave the record with the allowance that gives them away', () => {
    const history = withoutGpu();
    history.write({ batch: { hosts: hosts(41) } }, 'destructive:lab/batch');
    expect(reservedIn(history)).toEqual(['192.0.2.42']);
  });

  test('go back to that pool', () => {
    const history = withoutGpu();
    history.write({ gpu: SITE.gpu });
    expect(reservedIn(history)).toEqual([]);
  });

  test('are other hosts in another network', () => {
    const history = withoutGpu({ prod: { network: 'north' }, lab: { network: 'south' } });
    history.write({ batch: { hosts: hosts(41, 42) } });
    expect(reservedIn(history)).toHaveLength(2);
    history.refusal(general(21, 22, 23, 24, 41));
  });
});

describe('the earlier tree', () => {
  const FILE = 'management/prod/01_stage/prod.k8s.yaml';
  const rewrite = (file: string, change: (text: string) => string) =>
    writeFileSync(file, change(readFileSync(file, 'utf8')));

  test.each<[string, (file: string) => void, string]>([
    ['is missing', (file) => rmSync(file), 'but it is missing'],
    ['is empty', (file) => rewrite(file, () => ''), 'it holds no object'],
    ['lost its last object', (file) => rewrite(file, (text) => text.slice(0, text.lastIndexOf('---\n'))), 'it lacks'],
    ['ends within a line', (file) => rewrite(file, (text) => text.slice(0, -3)), 'the middle of a line'],
    ['has a conflict', (file) => rewrite(file, (text) => `${text}<<<<<<< ours\n`), 'not valid YAML'],
  ])('with a file that %s is not written over without an allowance', (_, damage, problem) => {
    const history = site();
    damage(join(history.outdir, FILE));
    const { message, needs } = history.refusal({});
    expect(message).toMatch(new RegExp(`File ${FILE}\n.*${problem}`));
    history.write({}, needs);
    expect(filesIn(history.outdir)).toEqual(filesIn(history.fresh()));
  });

  test('that was edited by hand counts as deployed', () => {
    const history = site();
    rewrite(join(history.outdir, FILE), (text) =>
      text.replace(/.*192\.0\.2\.24\n/, (line) => line + line.replace('.24', '.25') + line.replace('.24', '.26')),
    );
    expect(history.refusal({}).message).toContain('Hosts: 192.0.2.25, 192.0.2.26');
  });

  test('with CRLF and byte order marks is the same tree', () => {
    const history = site();
    for (const path of Object.keys(filesIn(history.outdir))) {
      rewrite(join(history.outdir, path), (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    }
    history.refusal(general(21));
    expect(history.write({}).files).toEqual(filesIn(history.fresh()));
  });

  test.each([[['_fleet/prod.json']], [['_fleet', '_fleet.json']]])('is still planned against without %j', (paths) => {
    const history = site();
    for (const path of paths) rmSync(join(history.outdir, path), { recursive: true });
    expect(history.refusal(general(21)).needs).toBe('destructive:prod/general');
  });

  test('of a run that was killed is finished by the next, which still refuses harm', () => {
    const history = site();
    const unfinished = Object.keys(filesIn(history.outdir)).filter((path) => path !== '_fleet.json');
    writeFileSync(join(history.outdir, '_fleet.json'), JSON.stringify({ format: 2, reserved: [], unfinished }));
    rmSync(join(history.outdir, 'management/lab'), { recursive: true });
    expect(() => history.plan({})).toThrow('or was stopped. Synthesize again');
    history.refusal(general(21));
    expect(history.write({}).files).toEqual(filesIn(history.fresh()));
  });
});

describe('of a large fleet', () => {
  function program(app: FleetApp, { workers = 3, shared = 'a', other = 'a' }) {
    const chart = new Chart(app, 'shared');
    addObject(chart, 'v1 ConfigMap', 'other', 'default', { data: { other } });
    addObject(chart, 'v1 ConfigMap', 'payload', 'site-3', { data: { 'a.yaml': `# ${shared}` } });
    for (let index = 0; index < 12; index++) {
      const stack = addCluster(app, `site-${index}`, { clusterLabels: { tier: 'edge' } });
      stack.addWorkerPool('general', { hosts: hostsNamed(`worker-${index}`, index === 7 ? workers : 3) });
      addObject(stack.workload, 'v1 ConfigMap', 'settings', 'default');
      if (index !== 3) continue;
      const spec = {
        clusterSelector: { matchLabels: { tier: 'edge' } },
        resources: [{ kind: 'ConfigMap', name: 'payload' }],
      };
      addObject(stack, 'addons.cluster.x-k8s.io/v1beta1 ClusterResourceSet', 'set', 'site-3', { spec });
    }
  }

  test.each(DELIVERIES)('only the clusters that a change concerns are read under %s', (_, delivery) => {
    const history = new History(program, {}, delivery);
    const sitesRead = (change: object) => {
      const parse = jest.mocked(objectReader.parseObjects).mockClear();
      history.write(change);
      const paths = parse.mock.calls.map(([, path]) => path);
      return [...new Set(paths.flatMap((path) => /site-\d+/.exec(path) ?? []))];
    };
    expect(sitesRead({})).toEqual([]);
    expect(sitesRead({ workers: 4 })).toEqual(['site-7']);
    expect(sitesRead({ other: 'b' })).toEqual([]);
    expect(sitesRead({ shared: 'b' })).toEqual(['site-3']);
  });
});

test.each([
  ['node', 'main.js'],
  ['npx tsx', 'main.ts'],
])('the command that a refusal prints under %s runs as it stands', (runner, main) => {
  const folder = programFolder();
  writeFileSync(
    join(folder, main),
    `const { ControlPlaneEndpoint, FleetApp, Hosts, PreprovisionedClusterStack } = require(${JSON.stringify(PROJECT)});
    const app = new FleetApp();
    new PreprovisionedClusterStack(app, 'prod', {
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer('prod.example.com'),
      ssh: { user: 'konvoy' },
      controlPlane: { hosts: Hosts.of(process.argv[2].split(' ')) },
    });
    app.synth();`,
  );
  const run = (command: string) => spawnSync('sh', ['-c', command], { cwd: folder, encoding: 'utf8' });
  expect(run(`${runner} ${main} '192.0.2.1 192.0.2.2 192.0.2.3'`).status).toBe(0);
  const refused = run(`${runner} ${main} '192.0.2.1 192.0.2.2'`);
  const command = `CDK8S_PREPROVISIONED_ALLOW=destructive:prod/control-plane ${runner} ${main} '192.0.2.1 192.0.2.2'`;
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(`\n  ${command}\n`) });
  expect(run(command).status).toBe(0);
});
