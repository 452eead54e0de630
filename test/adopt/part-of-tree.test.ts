import { join } from 'node:path';
import { Checks, ControlPlaneEndpoint, ExistingCluster, FleetApp, PreprovisionedClusterStack } from '../../src';
import { scratchFile, scratchFolder } from '../support/scratch';
import { hosts } from '../support/stack';
import { adopted } from './adopted';

/** Three stacks with an addon and an assumption each, and a cluster with nothing but an assumption. */
function tree(): string {
  const outdir = scratchFolder();
  const app = new FleetApp({ outdir });
  const agent = scratchFile('agent.yaml', '{apiVersion: v1, kind: Namespace, metadata: {name: agent}}');
  const assume = (scope: any, name: string) =>
    Checks.of(scope).assumeExists({ apiVersion: 'v1', kind: 'Namespace', name });
  ['north', 'south', 'west'].forEach((name, index) => {
    const stack = new PreprovisionedClusterStack(app, name, {
      kubernetesVersion: '1.34.3',
      endpoint: ControlPlaneEndpoint.loadBalancer(`${name}.example.com`),
      ssh: { user: 'konvoy' },
      controlPlane: { hosts: hosts(10 + index) },
    });
    stack.addAddon('agent', { manifests: [agent] });
    assume(stack.workload, `of-${name}`);
  });
  assume(new ExistingCluster(app, 'lab', { kubernetesVersion: '1.34.3' }), 'of-lab');
  const quiet = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  app.synth();
  quiet.mockRestore();
  return outdir;
}

const assumedIn = (source: string) =>
  [...source.matchAll(/assumeExists\([^)]*name: '([\w-]+)'/g)].map(([, name]) => name);

test("one cluster's folder gives a program that says nothing of the others", () => {
  const { source } = adopted(join(tree(), 'management', 'south'));
  expect(source).not.toMatch(/north|west|\blab\b|ExistingCluster/);
  expect(assumedIn(source)).toEqual(['of-south']);
});

test('the whole tree keeps every assumption, even on a cluster without objects', () => {
  expect(assumedIn(adopted(tree()).source).sort()).toEqual(['of-lab', 'of-north', 'of-south', 'of-west']);
});
