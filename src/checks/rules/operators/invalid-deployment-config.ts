import { deploymentsOf } from '../../../inputs/olm/bundle';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { CLUSTER_EXTENSION } from '../../../kubernetes/kinds';
import { DEPLOYMENT_CONFIG } from '../../../manifests/canonical/olm';
import { Manifest } from '../../../manifests/manifest';
import { ManifestSet } from '../../../manifests/manifest-set';
import type { Target } from '../../../manifests/target';
import { objectAt, textsAt, valuesAt } from '../../../support/fields';
import { entryOf } from '../../../support/maps';
import { type SitedExtension, sitedExtensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity, type Violation } from '../../rule';
import { builtInProblems } from '../../schema/built-in';
import { invalidEnv } from '../workloads/invalid-env';
import { invalidMount } from '../workloads/invalid-mount';
import { invalidPlacement } from '../workloads/invalid-placement';
import { invalidResources } from '../workloads/invalid-resources';

const CONTAINER = 'spec.containers[0]';

/** Each setting, and the part of a Pod that has its type. */
export const DEPLOYMENT_SETTINGS: Readonly<Record<string, string>> = {
  affinity: 'spec.affinity',
  // Any map of text will do.
  annotations: 'spec.nodeSelector',
  env: `${CONTAINER}.env`,
  envFrom: `${CONTAINER}.envFrom`,
  nodeSelector: 'spec.nodeSelector',
  resources: `${CONTAINER}.resources`,
  tolerations: 'spec.tolerations',
  volumeMounts: `${CONTAINER}.volumeMounts`,
  volumes: 'spec.volumes',
};

type Problem = Omit<Violation, 'object'>;

export const invalidDeploymentConfig: IRule = {
  id: 'invalid-deployment-config',
  severity: Severity.ERROR,
  summary: "Each setting of an extension's `deploymentConfig` is valid in a Pod.",
  check(manifests) {
    const judged = new Map<string, Problem[]>();
    const ofSettings = manifests.ofKind(CLUSTER_EXTENSION).flatMap((object) =>
      Object.entries(objectAt(object.json, DEPLOYMENT_CONFIG) ?? {})
        .filter(([setting]) => Object.hasOwn(DEPLOYMENT_SETTINGS, setting))
        .flatMap(([setting, value]) => {
          const key = JSON.stringify([setting, value, object.target.kubernetesVersion]);
          return entryOf(judged, key, () => problemsOf(setting, value, object.target));
        })
        .map((problem) => ({ ...problem, object })),
    );
    return [...ofSettings, ...sitedExtensionsIn(manifests).flatMap(mountsWithoutVolume)];
  },
};

/** Only the bundle that was given shows all the volumes. OLM adds one with a certificate for webhooks. */
function mountsWithoutVolume({ object, bundle }: SitedExtension): Violation[] {
  const mounts = valuesAt(object.json, `${DEPLOYMENT_CONFIG}.volumeMounts[].name`);
  if (!bundle || mounts.length === 0) return [];
  const given = textsAt(object.json, `${DEPLOYMENT_CONFIG}.volumes[].name`);
  const volumes = deploymentsOf(bundle).map((each) => textsAt(each, 'spec.template.spec.volumes[].name'));
  const isKnown = (name: string): boolean =>
    /-cert$/.test(name) || given.includes(name) || volumes.every((own) => own.includes(name));
  return mounts
    .filter(({ value }) => !isKnown(String(value)))
    .map(({ field, value }) => ({
      object,
      field,
      message: `No volume is named ${value}, here or in each Deployment of the bundle, so the server refuses the operator.`,
      fix: `Add it to ${DEPLOYMENT_CONFIG}.volumes, or correct the name.`,
    }));
}

/** Judges a setting in a Pod that has nothing else. */
function problemsOf(setting: string, value: unknown, target: Target): Problem[] {
  const place = DEPLOYMENT_SETTINGS[setting];
  const part = { [place.slice(place.lastIndexOf('.') + 1)]: value };
  const inContainer = place.startsWith(CONTAINER);
  const containers = [{ name: 'manager', image: 'operator', ...(inContainer && part) }];
  const json = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'operator' },
    spec: { containers, ...(!inContainer && part) },
  };

  const ofValues = (): Problem[] => {
    const pods = ManifestSet._from([Manifest._from({ json, originOf: () => '', target })], [target]);
    const rules = setting === 'annotations' ? [] : [invalidEnv, invalidResources, invalidMount, invalidPlacement];
    // A mount may name a volume of the bundle's.
    return rules.flatMap((rule) => rule.check(pods)).filter(({ field = '' }) => !/Mounts\[\d+\]\.name$/.test(field));
  };
  const ofShape = builtInProblems(json, parseKubernetesVersion(target.kubernetesVersion)?.minor) ?? [];
  const moved = (text = ''): string =>
    text
      .replaceAll(place, `${DEPLOYMENT_CONFIG}.${setting}`)
      .replace(/Move it to spec\.(?!config\.).*/, `Remove it from ${setting}.`)
      .replace('The server refuses it, or drops it', 'OLM drops it');
  return (ofShape.length > 0 ? ofShape : ofValues()).map(({ field, message, fix, severity }: Problem) => ({
    field: moved(field),
    message: moved(message),
    fix: moved(fix),
    severity,
  }));
}
