import { textAt, textsAt, valueAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { onFirstUse } from '../support/on-first-use';
import { listed } from '../support/wording';
import { joined, named, type Pulls, unknown } from './pulls';

const DEFAULT_REPOSITORY = 'registry.k8s.io';

/** By release, in order, the tags that its kubeadm lists. They change between patches. `npm run generate:images` writes it. */
const tags = onFirstUse((): Record<string, Record<string, string>> => require('./kubeadm-tags.json'));

/** The tags that the nearest patches before and after a release share. Within a minor, a tag only moves forward. */
function tagsAround(release: string): Record<string, string> {
  const [, minor, patch] = /^(\d+\.\d+\.)(\d+)$/.exec(release) ?? [];
  const others = Object.entries(tags()).filter(([each]) => minor && each.startsWith(minor));
  const next = others.findIndex(([each]) => Number(each.slice(minor.length)) > Number(patch));
  if (next < 1) return {};
  const [[, before], [, after]] = others.slice(next - 1);
  return Object.fromEntries(Object.entries(before).filter(([name, tag]) => after[name] === tag));
}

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
  const likely = known ?? tagsAround(release);
  const all = [...programs.map((name) => ({ name, from: repository, tag: version.replace('+', '_') })), ...others]
    .filter(({ name }) => isUsed[name] ?? true)
    .map(({ name, from, tag }) => ({ name: `${from}/${name}`, tag: tag ?? likely[name], isKubeadms: !tag }));
  const chosen = listed(all.filter(({ isKubeadms }) => isKubeadms).map(({ name }) => name));
  const lacking = all.filter(({ tag }) => !tag).map(({ name }) => name);
  const ask = `Run that kubeadm: kubeadm config images list --kubernetes-version ${version}`;
  const doubt =
    (lacking.length > 0 && `The tags of ${listed(lacking)} that kubeadm ${version} chooses`) ||
    (build && `Whether the vendor's kubeadm ${version} has upstream's tags for ${chosen}`) ||
    (!known && `Whether kubeadm ${version} has the tags that the patches around it have for ${chosen}`);
  return joined([
    named(all.flatMap(({ name, tag }) => (tag ? `${name}:${tag}` : []))),
    doubt ? unknown(`${doubt}. ${ask}`) : unknown(),
  ]);
}
