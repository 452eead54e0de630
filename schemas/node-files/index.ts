import { integer, map, required, type Schema } from '../schema';
import { API_SERVER_FILES } from './api-server';
import { KUBELET_FILES } from './kubelet';
import { all, document, FLAG, listOf, object, oneOf, openObject, TEXT, TEXTS, whole } from './parts';

const share = whole(0, 100);

const scheduler = document({
  ...all(FLAG, 'delayCacheUntilActive enableContentionProfiling enableProfiling'),
  ...all(integer(undefined, { minimum: 1 }), 'podInitialBackoffSeconds podMaxBackoffSeconds'),
  // The scheduler ignores kubeadm's kubeconfig flag once it has this file.
  clientConnection: required(openObject({ kubeconfig: required(TEXT) })),
  extenders: listOf(openObject()),
  leaderElection: openObject(),
  parallelism: whole(1),
  percentageOfNodesToScore: share,
  profiles: listOf(
    object({
      percentageOfNodesToScore: share,
      pluginConfig: listOf(openObject()),
      plugins: openObject(),
      schedulerName: TEXT,
    }),
  ),
});

const container = openObject({
  ...all(TEXTS, 'args command'),
  env: listOf(openObject({ name: required(TEXT), value: TEXT })),
  image: TEXT,
  name: required(TEXT),
  resources: openObject(),
  volumeMounts: listOf(openObject({ mountPath: required(TEXT) })),
});

/** What is often wrong in a patch of a static Pod. The Pod's other fields pass. */
const podPatch = openObject({
  metadata: openObject(all(map(undefined, TEXT), 'annotations labels')),
  spec: openObject({ containers: listOf(container), volumes: listOf(openObject({ name: required(TEXT) })) }),
});

const jsonPatch = listOf(
  openObject({
    op: required(oneOf('add', 'copy', 'move', 'remove', 'replace', 'test')),
    path: { ...TEXT, pattern: '^(/|$)' },
  }),
);

/**
 * The schemas of the files that a node's programs read, by kind. No server has these kinds, so they are in no `Api` and
 * get no L1. The library holds none of them: each is loaded with its validator, when a node has such a file.
 */
export const NODE_FILE_SCHEMAS = {
  ...API_SERVER_FILES,
  ...KUBELET_FILES,
  Config: openObject({
    clusters: required(listOf(openObject({ cluster: required(openObject({ server: required(TEXT) })) }), 1)),
  }),
  JsonPatch: jsonPatch,
  KubeSchedulerConfiguration: scheduler,
  LeaderMigrationConfiguration: openObject(),
  PodPatch: podPatch,
} satisfies Record<string, Schema>;

export type NodeFileSchema = keyof typeof NODE_FILE_SCHEMAS;
