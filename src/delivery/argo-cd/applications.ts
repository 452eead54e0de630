import { posix } from 'node:path';
import { SYNC_WAVE } from '../../kubernetes/labels';
import { roleOf, type Unit } from '../../views/stages';
import { controllerObjectName } from '../names';
import { COMPARE_OPTIONS } from './annotations';
import type { PlacedSettings } from './options';

const API_VERSION = 'argoproj.io/v1alpha1';
const THIS_CLUSTER = { server: 'https://kubernetes.default.svc' };

/**
 * About four hours in all, which outlasts the provisioning of a cluster or the install of an operator. No other sync
 * starts meanwhile, so each retry takes the newest commit.
 */
const RETRY = { limit: 50, backoff: { duration: '15s', factor: 2, maxDuration: '5m' }, refresh: true };

/**
 * Argo CD deletes in the foreground unless told otherwise. Kubernetes would then delete all that a Cluster owns at
 * once, guarded or not, and the workers would lose their API server before they are drained.
 */
const DELETES_ITS_OBJECTS = 'resources-finalizer.argocd.argoproj.io/background';

const SYNC_OPTIONS = [
  'ServerSideApply=true',
  'PrunePropagationPolicy=background',
  // Otherwise one unknown kind fails the sync before the wave that brings its CRD.
  'SkipDryRunOnMissingResource=true',
];

/** The default diff knows no CRD's defaults, so an object that leaves one out of a list's item is always OutOfSync. */
const SERVER_SIDE_DIFF = { [COMPARE_OPTIONS]: 'ServerSideDiff=true' };

export function project({ name, namespace, repositoryUrl }: PlacedSettings, remotes: readonly string[]): object {
  return {
    apiVersion: API_VERSION,
    kind: 'AppProject',
    metadata: { annotations: { [SYNC_WAVE]: '-1' }, name, namespace },
    spec: {
      sourceRepos: [repositoryUrl],
      destinations: [THIS_CLUSTER, ...remotes.map((remote) => ({ name: remote }))].map((cluster) => ({
        ...cluster,
        namespace: '*',
      })),
      clusterResourceWhitelist: [{ group: '*', kind: '*' }],
    },
  };
}

/** Returns the Application that applies all Applications, itself included. Deleting it deletes nothing. */
export function rootApplication(settings: PlacedSettings, folder: string): object {
  const { name, namespace } = settings;
  return application(settings, { annotations: SERVER_SIDE_DIFF, name, namespace }, folder, {
    ...THIS_CLUSTER,
    namespace,
  });
}

export function unitApplication(settings: PlacedSettings, unit: Unit, remote: boolean): object {
  const workload = remote && unit.creates === undefined;
  const metadata = {
    annotations: { ...SERVER_SIDE_DIFF, [SYNC_WAVE]: String(waveOf(unit, workload)) },
    // Without the finalizer, removing a cluster from the program leaves what runs on it alone.
    finalizers: workload ? undefined : [DELETES_ITS_OBJECTS],
    name: controllerObjectName(settings.name, ...roleOf(unit)),
    namespace: settings.namespace,
  };
  // A target's own folder can also hold other units, and the Applications themselves.
  const stages = unit.stages.map(({ folder }) => `${posix.basename(folder)}/*`);
  const directory = { recurse: true, include: unit.folder === unit.target ? `{${stages.join(',')}}` : undefined };
  const destination = { ...(remote ? { name: unit.target } : THIS_CLUSTER), namespace: 'default' };
  return application(settings, metadata, unit.folder, destination, directory);
}

/** Returns a unit's wave: the level of its first ordinary stage, or of its first stage if the unit is shared. */
function waveOf({ creates, stages }: Unit, workload: boolean): number {
  const ordinary = creates !== undefined || workload ? stages.find(({ level }) => level > 0) : undefined;
  return (ordinary ?? stages[0]).level;
}

function application(
  settings: PlacedSettings,
  metadata: object,
  folder: string,
  destination: object,
  directory?: object,
): object {
  const { repositoryUrl: repoURL, targetRevision = 'HEAD', autoSync = true } = settings;
  return {
    apiVersion: API_VERSION,
    kind: 'Application',
    metadata,
    spec: {
      project: settings.existingProject ?? settings.name,
      source: { repoURL, targetRevision, path: posix.join(settings.path, folder), directory },
      destination,
      syncPolicy: {
        automated: autoSync ? { prune: true, selfHeal: true } : undefined,
        retry: RETRY,
        syncOptions: SYNC_OPTIONS,
      },
    },
  };
}
