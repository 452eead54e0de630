import {
  Delivery,
  type FleetApp,
  OlmRelease,
  OperatorExtension,
  type OperatorExtensionProps,
  type PreprovisionedClusterStackProps,
  type WorkerPoolOptions,
} from '../../src';
import { remembered } from '../../src/support/on-first-use';
import { addCluster, addObject } from './fleet';
import { scratchFile } from './scratch';
import { hosts } from './stack';

/** What the histories change in `siteProgram`. */
export interface Site {
  prod?: Partial<PreprovisionedClusterStackProps>;
  general?: WorkerPoolOptions;
  gpu?: WorkerPoolOptions;
  lab?: Partial<PreprovisionedClusterStackProps>;
  /** A pool of `lab`. */
  batch?: WorkerPoolOptions;
  /** The image of the CNI in an addon of `prod`. */
  cni?: string;
  operator?: Partial<OperatorExtensionProps>;
  /** A custom resource on `prod`. */
  widget?: 'guarded' | 'freed';
}

export const SITE: Site = {
  prod: {},
  general: { hosts: hosts(21, 22, 23, 24) },
  gpu: { hosts: hosts(41, 42) },
  lab: {},
  cni: 'calico/node:3',
};

const cniFile = remembered((image) => {
  const name = image.replace(/:.*/, '').replace('/', '-');
  const template = { metadata: { labels: { name } }, spec: { containers: [{ name, image }] } };
  const spec = { selector: { matchLabels: { name } }, template };
  const metadata = { name, namespace: 'kube-system' };
  return scratchFile('cni.yaml', JSON.stringify({ apiVersion: 'apps/v1', kind: 'DaemonSet', metadata, spec }));
});

/** The cluster `prod` with two pools and a workload that holds data, and the cluster `lab`. */
export function siteProgram(app: FleetApp, site: Site): void {
  if (site.lab) {
    const lab = addCluster(app, 'lab', site.lab);
    if (site.batch) lab.addWorkerPool('batch', site.batch);
  }
  if (!site.prod) return;
  const prod = addCluster(app, 'prod', {
    olm: OlmRelease.upstream('1.10.0'),
    controlPlane: { hosts: hosts(11, 12, 13) },
    ...site.prod,
  });
  for (const name of ['general', 'gpu'] as const) if (site[name]) prod.addWorkerPool(name, site[name]);
  if (site.cni) prod.addAddon('cni', { manifests: [cniFile(site.cni)] });
  addObject(prod.workload, 'v1 Namespace', 'shop');
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  addObject(prod.workload, 'v1 PersistentVolumeClaim', 'orders', 'shop', { spec });
  if (site.operator) new OperatorExtension(prod.workload, 'widgets', { installNamespace: 'ops', ...site.operator });
  if (site.widget) {
    const widget = addObject(prod.workload, 'example.com/v1 Widget', 'one', 'shop');
    if (site.widget === 'freed') Delivery.allowPrune(widget);
  }
}
