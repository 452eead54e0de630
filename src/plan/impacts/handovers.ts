import { describeObject, type Manifest } from '../../manifests/manifest';
import { recordKey } from '../../trees/record';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { isCostlyToDelete } from './removals';
import type { Verdict } from './verdict';

/** Judges an object that moves to another Kustomization or Application. The old one treats that as a removal. */
export function judgeHandover({ appliers }: Comparison, before: Manifest, after: Manifest): Verdict | undefined {
  const [from, to] = [appliers.before.of(before), appliers.after.of(after)];
  if (!from || !to || recordKey(from) === recordKey(to)) return undefined;
  if (appliers.before.isGuarded(before, appliers.after) || !appliers.before.prunes(before, appliers.after, after))
    return undefined;
  const isCostly = isCostlyToDelete(before);
  return {
    impact: isCostly ? Impact.DESTRUCTIVE : Impact.SAFE,
    summary: `Passes to another ${to.kind}, so it may be deleted and created again${
      isCostly ? ', losing what it holds. Let its guard reach the cluster in an earlier commit' : ''
    }.`,
    detail: `It leaves ${describeObject(from)} for ${describeObject(to)}.`,
  };
}
