// The fleet of fleet.py. Prints the seconds from its first construct to its last file.
const { ControlPlaneEndpoint, FleetApp, Inventory, PreprovisionedClusterStack } = require('../..');

const start = performance.now();
const inventory = Inventory.fromFile('hosts.ini');
const app = new FleetApp({ outdir: process.argv[2] });
for (let index = 0; index < Number(process.argv[3]); index++) {
  const name = `c${index}`;
  const stack = new PreprovisionedClusterStack(app, name, {
    kubernetesVersion: '1.34.3',
    endpoint: ControlPlaneEndpoint.loadBalancer(`api.${name}.example.com`),
    controlPlane: { hosts: inventory.group(`${name}_control`) },
  });
  stack.addWorkerPool('general', { hosts: inventory.group(`${name}_general`), spares: 1 });
  stack.addWorkerPool('gpu', { hosts: inventory.group(`${name}_gpu`), nodeLabels: { accelerator: 'a100' } });
}
app.synth();
console.log((performance.now() - start) / 1000);
