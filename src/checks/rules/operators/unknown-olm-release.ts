import { groupBy } from '../../../support/maps';
import { olmObjects, releaseOn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const unknownOlmRelease: IRule = {
  id: 'unknown-olm-release',
  severity: Severity.WARNING,
  summary: 'The OLM release is one that this library knows.',
  check: (manifests) =>
    [...groupBy(olmObjects(manifests), releaseOn)].flatMap(([release, [object]]) =>
      release?.treatedAs
        ? {
            object,
            message: `${release.label} is newer than this library, which treats it as ${release.treatedAs}.`,
            fix: 'Upgrade cdk8s-preprovisioned, or check the release notes for changes to RBAC and rendering.',
          }
        : [],
    ),
};
