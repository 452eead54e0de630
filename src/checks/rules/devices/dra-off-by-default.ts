import { DEVICE_TAINT_RULE } from '../../../kubernetes/device-kinds';
import {
  DRA_GROUP,
  isWithin,
  STABLE_DRA_MINOR,
  TAINT_RULES_GATE,
  TAINT_RULES_GATED,
} from '../../../kubernetes/dra-releases';
import type { Manifest } from '../../../manifests/manifest';
import { groupBy } from '../../../support/maps';
import { draVersionIn, minorOf, violation } from '../../devices/claims';
import { draObjects, gatedUses, isServed } from '../../devices/features';
import { createdClusters } from '../../devices/switches';
import { type IRule, Severity, type Violation } from '../../rule';

const OR_SUPPRESS = 'If it is on, suppress this rule.';

export const draOffByDefault: IRule = {
  id: 'dra-off-by-default',
  severity: Severity.WARNING,
  summary: 'On a cluster whose flags are not known, a claim needs no gate or API version that is off by default.',
  check(manifests) {
    const isForeign = ({ target }: Manifest): boolean => !createdClusters(manifests).has(target.name);
    const gates = gatedUses(manifests).map(({ object, field, feature, what }) =>
      violation(
        object,
        field,
        `${what} needs the gate ${feature}, which is off by default in Kubernetes 1.${minorOf(object)}.`,
        `Turn it on, or the field is dropped, ignored or refused. ${OR_SUPPRESS}`,
      ),
    );
    const versions = draObjects(manifests)
      .filter(
        (object) => isServed(object) && (minorOf(object) ?? 0) >= STABLE_DRA_MINOR && draVersionIn(object) !== 'v1',
      )
      .map((object) => ({
        object,
        field: 'apiVersion',
        message: `Kubernetes 1.${minorOf(object)} serves ${object.apiVersion} only on request.`,
        fix: `${howToServe(object)} ${OR_SUPPRESS}`,
      }));
    const all: Violation[] = [...gates, ...versions].filter(({ object }) => isForeign(object));
    return [...groupBy(all, ({ object, message }) => `${object.target.name} ${message}`).values()].map(
      ([first]) => first,
    );
  },
};

/** Returns the fix. It does not suggest v1 for a taint rule, which reaches v1 later than the other kinds. */
function howToServe(object: Manifest): string {
  const minor = minorOf(object) ?? 0;
  const serve = "the version to the API server's runtime-config";
  if (object.groupKind !== DEVICE_TAINT_RULE) return `Write ${DRA_GROUP}/v1, or add ${serve}.`;
  return isWithin(minor, TAINT_RULES_GATED)
    ? `Add ${serve}, and turn on the gate ${TAINT_RULES_GATE}.`
    : `Add ${serve}.`;
}
