import { listAt } from '../../support/fields';

/** One verb on one resource or URL: the smallest thing that RBAC grants. */
export interface Permission {
  /** Absent when it holds in the whole cluster. */
  readonly namespace?: string;
  readonly verb: string;
  /** Absent for a URL. */
  readonly group?: string;
  /** A resource such as `pods/log`, or else a URL. */
  readonly resource: string;
  /** Absent when it holds for every name. */
  readonly name?: string;
}

/** What the rules of a role allow. */
export function permissionsIn(rules: readonly unknown[], namespace?: string): Permission[] {
  return rules.flatMap((rule) => {
    const texts = (field: string): string[] => listAt(rule, field).map((item) => String(item ?? ''));
    const names = texts('resourceNames').length > 0 ? texts('resourceNames') : [undefined];
    const objects = texts('apiGroups').flatMap((group) =>
      texts('resources').flatMap((resource) => names.map((name) => ({ group, resource, name }))),
    );
    const urls = texts('nonResourceURLs').map((resource) => ({ resource }));
    return texts('verbs').flatMap((verb) => [...objects, ...urls].map((each) => ({ namespace, verb, ...each })));
  });
}

export function describePermission({ namespace, verb, group, resource, name }: Permission): string {
  const what = `${resource}${group ? `.${group}` : ''}${name === undefined ? '' : ` "${name}"`}`;
  return `${verb} ${what}${namespace ? ` in ${namespace}` : ''}`;
}

function keyOf({ namespace, verb, group, resource, name }: Permission): string {
  return JSON.stringify([namespace, verb, group, resource, name]);
}

/** Permissions, indexed to tell which of them imply another, as the API server's escalation check does. */
export class PermissionSet<T extends Permission = Permission> {
  private readonly byKey = new Map<string, T>();
  private readonly urlPrefixes: string[];

  /** Of equal permissions, the first one stands for all. */
  constructor(permissions: readonly T[]) {
    for (const permission of [...permissions].reverse()) this.byKey.set(keyOf(permission), permission);
    const urls = permissions.filter(({ group, resource }) => group === undefined && resource.endsWith('*'));
    this.urlPrefixes = [...new Set(urls.map(({ resource }) => resource))].sort((a, b) => a.length - b.length);
  }

  /** Returns the widest member that implies a permission. */
  public widest(permission: Permission): T | undefined {
    const { namespace, verb, group, name } = permission;
    // Each loop tries the wider value first, so nothing found later can imply what was found earlier.
    for (const eachNamespace of new Set([undefined, namespace])) {
      for (const eachGroup of group === undefined ? [undefined] : ['*', group]) {
        for (const resource of this.resourcesImplying(permission)) {
          for (const eachName of new Set([undefined, name])) {
            const wider = { namespace: eachNamespace, group: eachGroup, resource, name: eachName };
            const found = this.byKey.get(keyOf({ ...wider, verb: '*' })) ?? this.byKey.get(keyOf({ ...wider, verb }));
            if (found) return found;
          }
        }
      }
    }
    return undefined;
  }

  private resourcesImplying({ group, resource }: Permission): string[] {
    if (group === undefined)
      return [...this.urlPrefixes.filter((url) => resource.startsWith(url.slice(0, -1))), resource];
    return resource.includes('/') ? ['*', resource.replace(/^[^/]*/, '*'), resource] : ['*', resource];
  }
}
