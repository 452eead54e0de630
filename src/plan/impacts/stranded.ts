import { addressOf } from '../../inputs/olm/installer-needs';
import { PermissionSet, permissionsIn } from '../../inputs/olm/permissions';
import { CLUSTER_ROLE, ROLE } from '../../kubernetes/kinds';
import { describeObject, type Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { follow } from '../../manifests/references';
import { listAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { listed } from '../../support/wording';
import { bindingsOf } from '../../views/bindings';
import { type Extension, extensionsIn } from '../../views/operators/extensions';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import type { Verdict } from './verdict';

const installedBy = derived((side: ManifestSet) => groupBy(side.provided, ({ _source }) => _source.providedBy));
const viewsOf = derived((side: ManifestSet) => new Map(extensionsIn(side).map((each) => [each.object, each])));

/** Judges an upgrade after which the installer may no longer delete objects of the bundle that it replaces. */
export function judgeStranded({ before, after, pairs }: Comparison, extension: Extension): Verdict | undefined {
  const formerObject = pairs.otherOf(extension.object);
  const former = formerObject && viewsOf(before).get(formerObject);
  if (!former || !mayUpgrade(former, extension)) return undefined;
  const [had, has] = [rightsOf(before, former), rightsOf(after, extension)];
  if (!had || !has) return undefined;
  const installed = installedBy(before).get(former.object) ?? [];
  const stranded = installed.filter((object) => {
    const deletion = { ...addressOf(object, installed), verb: 'delete' };
    return had.widest(deletion) && !has.widest(deletion);
  });
  if (stranded.length === 0) return undefined;
  return {
    impact: Impact.REJECTED,
    summary:
      'The installer loses its rights on objects of the installed version, so OLM cannot remove them and their ' +
      'grants stay. Name the installed bundle in upgradesFrom until the upgrade is done.',
    detail: `They are ${listed(stranded.map(describeObject))}.`,
  };
}

/** Under an exact version that stays, only another OLM release renames objects, and `upgradesFrom` does not help there. */
function mayUpgrade(former: Extension, { version, channels, object }: Extension): boolean {
  if (former.version !== version) return true;
  if (/^=?v?\d+\.\d+\.\d+[\w.+-]*$/.test(version ?? '')) return false;
  return !isSame(former.channels, channels) || former.object.target.olm === object.target.olm;
}

/** What an extension's installer may do. Nothing if a side does not write all of its roles. */
function rightsOf(side: ManifestSet, { object, namespace, accountName }: Extension): PermissionSet | undefined {
  const bindings = accountName ? bindingsOf(side, { target: object.target, namespace, name: accountName }) : [];
  const roleOf = (binding: Manifest): Manifest | undefined =>
    follow(side, binding, CLUSTER_ROLE) ?? follow(side, binding, ROLE);
  if (bindings.length === 0 || bindings.some((binding) => roleOf(binding)?.provided !== false)) return undefined;
  return new PermissionSet(
    bindings.flatMap((binding) => permissionsIn(listAt(roleOf(binding)?.json, 'rules'), binding.namespace)),
  );
}
