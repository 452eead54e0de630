// What an Argo CD project allows. Where the files cannot tell, the answer is yes.
import { listAt, textAt, textsAt, valueAt } from '../support/fields';
import { matches } from '../support/glob';
import type { JsonObject } from '../support/json';

const IN_CLUSTER = { name: 'in-cluster', server: 'https://kubernetes.default.svc' };

/** Whether an entry may let a value pass. One that starts with `!` passes all that the rest does not match. */
function passes(pattern: string, text: string, separator?: string): boolean {
  const isDenial = pattern.startsWith('!');
  return matches(pattern.slice(Number(isDenial)), text, separator) !== isDenial;
}

export function allowsRepository(project: JsonObject, url: string): boolean {
  // Argo CD compares URLs in lower case, without `.git`, and SSH's two spellings as one.
  const normal = (text: string): string =>
    text
      .trim()
      .toLowerCase()
      .replace(/\.git$/, '')
      .replace(/^(!?)ssh:\/\//, '$1')
      .replace(/^([^/:]*@[^/:]*):/, '$1/');
  const entries = textsAt(project, 'spec.sourceRepos[]');
  const lets = (entry: string): boolean => passes(normal(entry), normal(url), '/');
  return entries.some(lets) && entries.every((entry) => !entry.startsWith('!') || lets(entry));
}

/** Argo CD knows both the name and the address of a cluster. An Application spells only one of them. */
export function allowsDestination(project: JsonObject, destination: unknown): boolean {
  const [name, server] = [textAt(destination, 'name'), textAt(destination, 'server')];
  const cluster =
    name === IN_CLUSTER.name || server === IN_CLUSTER.server ? { name, server: IN_CLUSTER.server } : { name, server };
  const namespace = textAt(destination, 'namespace') ?? '';
  const entries = listAt(project, 'spec.destinations');
  const hasCluster = (entry: unknown, key: 'name' | 'server'): boolean => {
    const [pattern, value] = [textAt(entry, key), cluster[key]];
    return !!pattern && (!value || passes(pattern, value));
  };
  const hasNamespace = (entry: unknown): boolean => passes(textAt(entry, 'namespace') ?? '', namespace);
  const denies = (entry: unknown): boolean =>
    !!cluster.server &&
    textAt(entry, 'namespace')?.startsWith('!') === true &&
    matches(textAt(entry, 'server') ?? '', cluster.server) === true &&
    !hasNamespace(entry);
  return (
    entries.some((entry) => (hasCluster(entry, 'name') || hasCluster(entry, 'server')) && hasNamespace(entry)) &&
    !entries.some(denies)
  );
}

/** Without a list, no cluster-scoped kind is allowed, and every namespaced one. */
export function allowsKind(project: JsonObject, group: string, kind: string, isClusterScoped: boolean): boolean {
  const list = `spec.${isClusterScoped ? 'cluster' : 'namespace'}Resource`;
  const verdicts = (entry: unknown): (boolean | undefined)[] => [
    matches(textAt(entry, 'group') ?? '', group),
    matches(textAt(entry, 'kind') ?? '', kind),
  ];
  const isOpen = !isClusterScoped && !valueAt(project, `${list}Whitelist`);
  return (
    (isOpen || listAt(project, `${list}Whitelist`).some((entry) => !verdicts(entry).includes(false))) &&
    !listAt(project, `${list}Blacklist`).some((entry) => !textAt(entry, 'name') && verdicts(entry).every(Boolean))
  );
}
