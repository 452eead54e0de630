import { installModesOf } from '../../inputs/olm/bundle';
import { installerNeeds, type Need } from '../../inputs/olm/installer-needs';
import { type Power, type Powers, powersIn } from '../../inputs/olm/powers';
import { derived } from '../../support/on-first-use';
import { hasDerivedRbac, type Installation } from './installations';

const operatorsOwn = derived((needs: readonly Need[]) =>
  needs.filter(({ inherited, verb }) => inherited || verb === 'bind'),
);

/** What the operator can do, and its installer too where that has derived RBAC. */
export function powersOf(installation: Installation): Powers {
  const needs = installerNeeds(installation.bundle, installation.upgradesFrom, installation);
  return powersIn(hasDerivedRbac(installation) ? needs : operatorsOwn(needs));
}

/** Whether the operator could watch one namespace here, and would then lose a power. */
export function losesWhenNarrowed(installation: Installation, power: Power): boolean {
  const { bundle, release, namespace, watchNamespace } = installation;
  const canNarrow = installModesOf(bundle)?.some((mode) => mode === 'OwnNamespace' || mode === 'SingleNamespace');
  if (watchNamespace || !release.watchNamespace || !canNarrow) return false;
  return !powersOf({ ...installation, watchNamespace: namespace })[power];
}
