import { core_v1 } from '../../src';
import { addCluster } from '../support/fleet';
import { bundleFile, cluster, edited, treeOf } from '../support/plan';
import { runCli } from '../support/shipped-cli';

const graphOf = (objects: object[]) => runCli(['graph', bundleFile(objects)]).stdout;

/** The arrows, each with the kinds at its ends. */
function arrowsIn(graph: string): string[] {
  const kinds = new Map([...graph.matchAll(/(n\d+)\["(\w+)/g)].map(([, id, kind]) => [id, kind]));
  return [...graph.matchAll(/^ {2}(n\d+) (.+) (n\d+)$/gm)].map(
    ([, from, arrow, to]) => `${kinds.get(from)} ${arrow} ${kinds.get(to)}`,
  );
}

test('a cluster is drawn with every reference, in any order of its objects', () => {
  const graph = graphOf(cluster());
  expect(arrowsIn(graph).sort()).toEqual([
    'Cluster --> KubeadmControlPlane',
    'Cluster --> PreprovisionedCluster',
    'KubeadmControlPlane --> PreprovisionedMachineTemplate',
    'MachineDeployment --> Cluster',
    'MachineDeployment --> KubeadmConfigTemplate',
    'MachineDeployment --> PreprovisionedMachineTemplate',
    'PreprovisionedInventory -.-> Secret',
    'PreprovisionedInventory -.-> Secret',
    'PreprovisionedMachineTemplate --> PreprovisionedInventory',
    'PreprovisionedMachineTemplate --> PreprovisionedInventory',
  ]);
  expect(graph).not.toContain('missing');
  expect(graphOf(cluster().reverse())).toBe(graph);
});

test('a broken reference is marked with its field, and its name stays text', () => {
  const broken = edited(cluster(), 'PreprovisionedMachineTemplate', ({ spec }) => {
    spec.template.spec.inventoryRef.name = 'a"]\n<b>';
  });
  const graph = graphOf(broken);
  expect(arrowsIn(graph).filter((arrow) => arrow.includes('--x'))).toEqual([
    'PreprovisionedMachineTemplate -- "broken: spec.template.spec.inventoryRef" --x PreprovisionedInventory',
  ]);
  expect(graph).toContain('["PreprovisionedInventory<br>a#34;#93;#10;#60;b#62;"]:::missing');
});

test('a fleet has a frame for each cluster and for each target', () => {
  const tree = treeOf((app) => {
    addCluster(app, 'edge');
    new core_v1.ConfigMap(addCluster(app, 'prod').workload, 'settings', {});
  });
  const frames = [...runCli(['graph', tree]).stdout.matchAll(/subgraph \w+\["(.*)"\]/g)].map(([, title]) => title);
  expect(frames).toEqual(['cluster edge, on management', 'cluster prod, on management', 'on management', 'on prod']);
});

test('nothing to draw is an error', () => {
  expect(runCli(['graph', bundleFile([])])).toMatchObject({ status: 2, stderr: expect.stringContaining('no object') });
});
