import { Yaml } from 'cdk8s';

/** What a site's YAML file holds. Paths are relative to it, and groups are those of its inventory. */
export interface SiteFile {
  readonly kubernetesVersion: string;
  readonly virtualIp: string;
  readonly networkInterface: string;
  readonly inventory: string;
  readonly cni: string;
  /** Objects that other teams have put on the cluster. */
  readonly installed: string;
  /** The groups of each worker pool. */
  readonly pools: Record<string, string[]>;
}

const TEXTS = ['kubernetesVersion', 'virtualIp', 'networkInterface', 'inventory', 'cni', 'installed'];

export function readSiteFile(path: string): SiteFile {
  const refusal = (problem: string): Error => new Error(`${path}: ${problem}`);
  const [site, ...others] = Yaml.load(path);
  if (!isMap(site) || others.length > 0) throw refusal('a site is one YAML document, with keys and values.');
  for (const key of Object.keys(site)) {
    if (key !== 'pools' && !TEXTS.includes(key)) throw refusal(`a site has no key ${key}.`);
  }
  for (const key of TEXTS) {
    if (typeof site[key] !== 'string') throw refusal(`${key} must be given, as text.`);
  }
  if (!isMap(site.pools) || !Object.values(site.pools).every(Array.isArray)) {
    throw refusal('pools must give each pool a list of groups.');
  }
  return site as unknown as SiteFile;
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
