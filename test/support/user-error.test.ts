import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programFolder, runProgram } from './examples';

const STACK = `new lib.PreprovisionedClusterStack(app, 'prod', { kubernetesVersion: '1.34.3', ssh: { user: 'a' },
  endpoint: lib.ControlPlaneEndpoint.loadBalancer('example.com'), controlPlane: { hosts: lib.Hosts.of(['192.0.2.1']) } })`;

test.each([
  ["lib.Inventory.fromFile('hosts.ini').group('worker')", 'Did you mean workers?'],
  ["prod.addAddon('cni', { manifests: ['broken.yaml'] })", 'prod: broken.yaml:'],
  ["prod.addWorkerPool('a', { hosts: ['192.0.2.2'] })", 'prod: pool a: hosts must be Hosts'],
  ["prod.addWorkerPool('a', { hosts: lib.Hosts.of(['192.0.2.1']) }), app.synth()", 'host-in-two-pools'],
  ["prod.cluster.addJsonPatch(JsonPatch.remove('/a/b')), app.synth()", 'prod/Cluster: the patch "remove /a/b"'],
])("%s prints its message and the user's line, and none of our code", (call, message) => {
  const folder = programFolder();
  const head =
    "const lib = require('cdk8s-preprovisioned'), { JsonPatch } = require('cdk8s'), app = new lib.FleetApp();";
  writeFileSync(join(folder, 'main.ts'), `${head}\nconst prod = ${STACK};\n${call};\n`);
  writeFileSync(join(folder, 'hosts.ini'), '[workers]\n192.0.2.21\n');
  writeFileSync(join(folder, 'broken.yaml'), 'a: [\n');
  let printed = '';
  try {
    runProgram(folder);
  } catch (error) {
    printed = (error as Error).message;
  }
  expect(printed).toContain(message);
  expect(/^ +at .*/m.exec(printed)?.[0]).toContain('main.ts:4:');
  expect(printed).not.toMatch(/lib.bundle|\bthrow\b/);
});
