import { textAt, textsAt, valueAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { onFirstUse } from '../support/on-first-use';
import { listed } from '../support/wording';
import { joined, named, type Pulls, unknown } from './pulls';

const DEFAULT_REPOSITORY = 'registry.k8s.io';

/** By release, the tags that its kubeadm lists. They change between patches. `npm run generate:images` writes it. */
const tags = onFirstUse((): Record<string, Record<string, string>> => require('./kubeadm-tags.json'));

/**
 * What `kubeadm config images list` prints.
 *
 * @param version with a leading `v`
 * @param spec the control plane's kubeadm spec, which decides for its pools too
 */
export function kubeadmImages(version: string, spec: JsonObject): Pulls {
  const setting = (field: string): string | undefined => textAt(spec, `clusterConfiguration.${field}`) || undefined;
  const skipped = textsAt(spec, 'initConfiguration.skipPhases[]');
  const installs = (addon: string): boolean => !skipped.includes('addon') && !skipped.includes(`addon/${addon}`);
  const repository = setting('imageRepository') ?? DEFAULT_REPOSITORY;
  const dns = setting('dns.imageRepository') ?? repository;

  const programs = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kube-proxy'];
  const others = [
    { name: 'coredns', from: dns === DEFAULT_REPOSITORY ? `${dns}/coredns` : dns, tag: setting('dns.imageTag') },
    { name: 'etcd', from: setting('etcd.local.imageRepository') ?? repository, tag: setting('etcd.local.imageTag') },
    { name: 'pause', from: repository, tag: undefined },
  ];
  const isUsed: Record<string, boolean | undefined> = {
    coredns: installs('coredns'),
    etcd: !valueAt(spec, 'clusterConfiguration.etcd.external'),
    'kube-proxy': installs('kube-proxy'),
  };

  const [release, build] = version.slice(1).split('+');
  const known = Object.hasOwn(tags(), release) ? tags()[release] : undefined;
  const all = [...programs.map((name) => ({ name, from: repository, tag: version.replace('+', '_') })), ...others]
    .filter(({ name }) => isUsed[name] ?? true)
    .map(({ name, from, tag }) => ({ name: `${from}/${name}`, tag: tag ?? known?.[name], isKubeadms: !tag }));
  const chosen = listed(all.filter(({ isKubeadms }) => isKubeadms).map(({ name }) => name));
  const ask = `Run that kubeadm: kubeadm config images list --kubernetes-version ${version}`;
  return joined([
    named(all.flatMap(({ name, tag }) => (tag ? `${name}:${tag}` : []))),
    known ? unknown() : unknown(`The tags of ${chosen} that kubeadm ${version} chooses. ${ask}`),
    known && build
      ? unknown(`Whether the vendor's kubeadm ${version} has upstream's tags for ${chosen}. ${ask}`)
      : unknown(),
  ]);
}
