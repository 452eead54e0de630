import { Include } from 'cdk8s';
import { FleetApp } from 'cdk8s-preprovisioned';
import { CisHardening, GpuPool, HouseRules, Site } from './src';

const app = new FleetApp();
HouseRules.enforceOn(app);

const north = new Site(app, 'north', { path: 'sites/north.yaml' });
new CisHardening(north, 'cis');
const gpus = new GpuPool(north, 'gpus', { model: 'a100', hosts: north.inventory.group('gpu') });
gpus.pool.configure({ kubeletConfig: { maxPods: 32 } });

const [trainer] = new Include(north.workload, 'trainer', { url: 'trainer.yaml' }).apiObjects;
gpus.run(trainer, 2);

app.synth();
