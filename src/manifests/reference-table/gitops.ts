import {
  APP_PROJECT,
  APPLICATION,
  APPLICATION_SET,
  CONFIG_MAP,
  type GroupKind,
  HELM_RELEASE,
  KUSTOMIZATION,
  SECRET,
} from '../../kubernetes/kinds';
import { valueAt } from '../../support/fields';
import type { Manifest } from '../manifest';
import type { ReferenceRow } from './row';

const sources = (...kinds: string[]): GroupKind[] => kinds.map((kind) => `${kind}.source.toolkit.fluxcd.io`);
const [GIT, OCI, BUCKET, HELM_REPOSITORY, HELM_CHART, ARTIFACT] = sources(
  ...['GitRepository', 'OCIRepository', 'Bucket', 'HelmRepository', 'HelmChart', 'ExternalArtifact'],
);
const IMAGE_REPOSITORY = 'ImageRepository.image.toolkit.fluxcd.io';
const PROVIDER = 'Provider.notification.toolkit.fluxcd.io';
const RECEIVER = 'Receiver.notification.toolkit.fluxcd.io';

/** The schemas say which kinds may stand in these fields, so the reference rules need not. */
function awaits(from: GroupKind, field: string, to: readonly GroupKind[]): ReferenceRow {
  return { from, field, to, anyKind: true, external: true, awaited: true };
}

function reads(from: GroupKind, to: readonly GroupKind[], ...fields: string[]): ReferenceRow[] {
  const applies = (value: unknown): boolean => valueAt(value, 'optional') !== true;
  return fields.map((field) => ({ from, field: `spec.${field}`, to, anyKind: true, external: true, applies }));
}

/** Whether an ApplicationSet's template is all that there is: no patch and no generator's own template changes it. */
export function hasFinalTemplate({ json }: Manifest): boolean {
  const generators = JSON.stringify(valueAt(json, 'spec.generators') ?? []);
  return !valueAt(json, 'spec.templatePatch') && !generators.includes('"template":');
}

/** Whether a part of a template has a `{{ mark }}` that a generator fills in. */
export function hasMark(value: unknown): boolean {
  return JSON.stringify(value ?? '').includes('{{');
}

export const GITOPS_REFERENCES: readonly ReferenceRow[] = [
  awaits(KUSTOMIZATION, 'spec.sourceRef', [GIT, OCI, BUCKET, ARTIFACT]),
  awaits(KUSTOMIZATION, 'spec.dependsOn[]', [KUSTOMIZATION]),
  ...reads(KUSTOMIZATION, [SECRET], 'decryption.secretRef', 'kubeConfig.secretRef'),
  ...reads(KUSTOMIZATION, [CONFIG_MAP, SECRET], 'kubeConfig.configMapRef', 'postBuild.substituteFrom[]'),
  awaits(HELM_RELEASE, 'spec.chartRef', [OCI, HELM_CHART, ARTIFACT]),
  awaits(HELM_RELEASE, 'spec.chart.spec.sourceRef', [HELM_REPOSITORY, GIT, BUCKET]),
  awaits(HELM_RELEASE, 'spec.dependsOn[]', [HELM_RELEASE]),
  ...reads(HELM_RELEASE, [SECRET], 'kubeConfig.secretRef'),
  ...reads(HELM_RELEASE, [CONFIG_MAP, SECRET], 'kubeConfig.configMapRef', 'valuesFrom[]'),
  awaits(HELM_CHART, 'spec.sourceRef', [HELM_REPOSITORY, GIT, BUCKET]),
  awaits(GIT, 'spec.include[].repository', [GIT]),
  ...[GIT, OCI, BUCKET, HELM_REPOSITORY, HELM_CHART, IMAGE_REPOSITORY, PROVIDER, RECEIVER].flatMap((from) =>
    reads(from, [SECRET], 'secretRef', 'certSecretRef', 'proxySecretRef', 'verify.secretRef'),
  ),
  awaits('Alert.notification.toolkit.fluxcd.io', 'spec.providerRef', [PROVIDER]),
  awaits('ImagePolicy.image.toolkit.fluxcd.io', 'spec.imageRepositoryRef', [IMAGE_REPOSITORY]),
  awaits('ImageUpdateAutomation.image.toolkit.fluxcd.io', 'spec.sourceRef', [GIT]),
  {
    from: APPLICATION,
    field: 'spec.project',
    to: [APP_PROJECT],
    external: true,
    // Argo CD makes this project itself.
    applies: (name) => name !== 'default',
  },
  {
    from: APPLICATION_SET,
    field: 'spec.template.spec.project',
    to: [APP_PROJECT],
    external: true,
    applies: (name, set) => name !== 'default' && !hasMark(name) && hasFinalTemplate(set),
  },
];
