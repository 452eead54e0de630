import { traitsOf } from '../kubernetes/kind-traits';
import { groupOf, namesOf } from '../kubernetes/kinds';
import { isGuarded } from '../manifests/guards';
import { type Manifest, refOf } from '../manifests/manifest';
import { compareText } from '../support/json';
import { contextFlag, shellWord } from '../support/shell';
import { isGenerated, isLive } from '../views/live';
import { namersOf } from '../views/namers';
import type { SupersededTemplate } from './change';
import type { Comparison } from './comparison';
import { groupsUsing, userOf } from './membership';

/** Whether an old template stays behind, unused, while its pools go on with another. */
export function isSuperseded({ before, after, pairs }: Comparison, template: Manifest): boolean {
  if (traitsOf(template.groupKind).templateOf !== 'machines' || isGenerated(template)) return false;
  if (pairs.otherOf(template)?.name === template.name || userOf(after, template)) return false;
  // A ClusterClass or a MachinePool may use it.
  if ([before, after].some((side) => namersOf(side, template).length > 0)) return false;
  const users = groupsUsing(before, template);
  return users.length > 0
    ? users.every(({ object }) => pairs.otherOf(object))
    : isLive(template) || isGuarded(template);
}

export function supersededTemplates(comparison: Comparison): SupersededTemplate[] {
  return comparison.pairs.older
    .filter((template) => isSuperseded(comparison, template))
    .map((template) => ({ object: refOf(template), target: template.target.name, command: deletionOf(template) }))
    .sort((a, b) => compareText(`${a.target} ${a.command}`, `${b.target} ${b.command}`));
}

/** The command that deletes some objects of one namespace. */
export function deletionOf(first: Manifest, ...others: readonly Manifest[]): string {
  const { namespace = 'default', target } = first;
  const resources = [first, ...others].map(({ apiVersion, groupKind, name }) =>
    shellWord(`${namesOf(groupKind)?.plural}.${groupOf(apiVersion)}/${name}`),
  );
  return `kubectl delete --namespace=${shellWord(namespace)} ${resources.join(' ')} ${contextFlag(target.name)}`;
}
