import { orMoveTo, type Release } from '../../../inputs/olm/releases';
import { DEPLOYMENT_CONFIG } from '../../../manifests/canonical/olm';
import { sitedExtensionsIn, WATCH_ANNOTATION_FIELD, WATCH_CONFIG_FIELD } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

const FEATURES: readonly (readonly [field: string, availableIn: (release: Release) => boolean])[] = [
  [WATCH_CONFIG_FIELD, (release) => release.watchNamespace === 'config'],
  [WATCH_ANNOTATION_FIELD, (release) => release.watchNamespace === 'annotation'],
  [DEPLOYMENT_CONFIG, (release) => release.deploymentConfig],
  ['spec.config', (release) => release.config],
  ['spec.progressDeadlineMinutes', (release) => release.preview && release.minor >= 8],
];

export const olmFeatureUnavailable: IRule = {
  id: 'olm-feature-unavailable',
  severity: Severity.ERROR,
  summary: "An extension uses only the settings that its cluster's OLM release has.",
  check: (manifests) =>
    sitedExtensionsIn(manifests).flatMap(({ object, release }) => {
      const missing = FEATURES.filter(
        ([field, availableIn]) => !availableIn(release) && object.valueAt(field) !== undefined,
      );
      return missing
        .filter(([outer]) => !missing.some(([field]) => field.startsWith(`${outer}.`)))
        .map(([field, availableIn]) => ({
          object,
          field,
          message: `${release.label} does not have this setting, and would refuse or ignore it.`,
          fix: `Leave it out${orMoveTo(release, availableIn)}.`,
        }));
    }),
};
