import { knownKind, namesOf } from '../../../kubernetes/kinds';
import { allReferences, resolveReference } from '../../../manifests/references';
import { type IRule, Severity } from '../../rule';

export const wrongReferenceVersion: IRule = {
  id: 'wrong-reference-version',
  severity: Severity.ERROR,
  summary: "A reference spells its target's API version. Another version that exists is only a warning.",
  check: (manifests) =>
    allReferences(manifests).flatMap((reference) => {
      const { from, field, apiVersion, kind, groupKind, row } = reference;
      const target = apiVersion ? resolveReference(manifests, reference) : undefined;
      if (!apiVersion || !target || target.apiVersion === apiVersion) return [];
      const isOurs = namesOf(groupKind) !== undefined;
      // Other rules report a wrong kind, and a wrong version on the target itself.
      if (isOurs && (!row.to.includes(groupKind) || !knownKind(target.apiVersion, kind))) return [];
      const exists = !isOurs || knownKind(apiVersion, kind) !== undefined;
      return {
        object: from,
        field: `${field}.apiVersion`,
        severity: exists ? Severity.WARNING : Severity.ERROR,
        message: exists
          ? `${kind} ${target.name} is written as ${target.apiVersion}. This works only while both versions are served.`
          : `${apiVersion} is not a known version of ${kind}, so the controller could not read the target.`,
        fix: `Use ${target.apiVersion}.`,
      };
    }),
};
