// Stand-ins for the controllers that a GitOps tool waits for, for tests that run none of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectsIn } from '../../support/control-plane';
import { PROJECT } from '../../support/examples';
import { clusterApiCrds } from './cluster-api';
import type { Server } from './server';
import { clusterSecret, condition, kubeconfigText, standIn, written } from './stand-in';

const OLM = 'olm.operatorframework.io';

type StatusOf = (ready: boolean, object: any) => object;

const poolStatus: StatusOf = (ready, { spec: { replicas } }) => ({
  replicas,
  updatedReplicas: replicas,
  readyReplicas: ready ? replicas : 0,
});

/** For each collection, the status of an object that is ready or is not. */
const STATUSES: Record<string, StatusOf> = {
  '/api/v1/persistentvolumeclaims': (ready) => ({ phase: ready ? 'Bound' : 'Pending' }),
  '/apis/apps/v1/deployments': (ready, { metadata, spec: { replicas } }) => ({
    observedGeneration: metadata.generation,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready ? replicas : 0,
    availableReplicas: ready ? replicas : 0,
    conditions: [condition('Available', ready), condition('Progressing', true, 'NewReplicaSetAvailable')],
  }),
  '/apis/cluster.x-k8s.io/v1beta2/clusters': (ready) => ({
    conditions: [condition('Available', ready)],
  }),
  '/apis/cluster.x-k8s.io/v1beta2/machinedeployments': poolStatus,
  '/apis/controlplane.cluster.x-k8s.io/v1beta2/kubeadmcontrolplanes': poolStatus,
  [`/apis/${OLM}/v1/clustercatalogs`]: (ready) => ({ conditions: [condition('Serving', ready)] }),
  [`/apis/${OLM}/v1/clusterextensions`]: (ready) => ({
    conditions: [condition('Installed', ready), condition('Progressing', true, ready ? 'Succeeded' : 'Retrying')],
  }),
};

export interface ReadinessOptions {
  /** Asked once for each generation of an object. All are ready unless given. */
  readonly isReady?: (object: any) => boolean;
  /** The server that a Cluster's kubeconfig leads to. Unless given, the one server plays every cluster. */
  readonly serverOf?: (cluster: any) => Server;
  /** Whether a kubeconfig outlives its Cluster, as it does for the minutes that a real teardown takes. */
  readonly keepsKubeconfigs?: boolean;
}

/**
 * Installs the kinds of Cluster API, the provider and OLM without schemas. Then gives each Cluster, pool, claim, Deployment,
 * catalog and extension a status, and each Cluster its kubeconfig. Use it in place of `startClusterApi`.
 */
export async function playReadiness(server: Server, options: ReadinessOptions = {}): Promise<void> {
  await server.installCrds([
    ...[...clusterApiCrds(), ...objectsIn(join(PROJECT, 'crds'))].map(({ spec: { group, names, versions, scope } }) =>
      schemalessCrd(
        group,
        names.kind,
        versions.map(({ name }: any) => name),
        scope,
        names.plural,
      ),
    ),
    ...olmCrds(),
  ]);
  playStatuses(server, Object.entries(STATUSES), options);
}

/** The part of `playReadiness` that is about OLM, which can run beside `startClusterApi`. */
export async function playOlm(server: Server): Promise<void> {
  await server.installCrds(olmCrds());
  playStatuses(
    server,
    Object.entries(STATUSES).filter(([path]) => path.includes(OLM)),
  );
}

function olmCrds(): object[] {
  return ['ClusterCatalog', 'ClusterExtension'].map((kind) => schemalessCrd(OLM, kind, ['v1'], 'Cluster'));
}

function playStatuses(server: Server, statuses: [string, StatusOf][], options: ReadinessOptions = {}): void {
  const { isReady = () => true, serverOf = () => server } = options;
  for (const [path, statusOf] of statuses) {
    const done = new Set<string>();
    standIn(server, [path], async (object) => {
      const { uid, name, namespace, generation, deletionTimestamp } = object.metadata;
      if (deletionTimestamp || done.has(`${uid} ${generation}`)) return;
      if (object.kind === 'Cluster') {
        const value = inlineKubeconfig(serverOf(object));
        const secret = clusterSecret({ ...object, name, uid }, namespace, 'kubeconfig', { value });
        if (options.keepsKubeconfigs) secret.metadata.ownerReferences = [];
        await written(server.apply(secret));
      }
      await written(server.patch(object, { status: statusOf(isReady(object), object) }, { subresource: 'status' }));
      done.add(`${uid} ${generation}`);
    });
  }
}

/** A CRD that keeps whatever it is given, in any of its versions. */
export function schemalessCrd(
  group: string,
  kind: string,
  versions: readonly string[],
  scope = 'Namespaced',
  plural = `${kind.toLowerCase()}s`,
): object {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope,
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        schema,
        subresources: { status: {} },
      })),
    },
  };
}

function inlineKubeconfig({ kubeconfig }: Server): string {
  const { clusters, users } = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  const { server, 'certificate-authority': file } = clusters[0].cluster;
  return kubeconfigText({ server, 'certificate-authority-data': readFileSync(file, 'base64') }, users[0].user);
}
