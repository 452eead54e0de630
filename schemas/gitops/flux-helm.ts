import type { Api } from '../api';
import { type Fields, required, text } from '../schema';
import * as parts from './flux-parts';
import { kindAndName, localRefs, sized, spans } from './flux-parts';
import { all, flags, integers, labelsAndAnnotations, oneOf, shape, shapes, textLists, texts, withoutL1 } from './open';

const CHART_SOURCES = 'HelmRepository GitRepository Bucket';

const chartSettings: Fields = {
  ...flags('ignoreMissingValuesFiles'),
  reconcileStrategy: oneOf('ChartVersion Revision'),
  ...textLists('valuesFiles'),
  ...texts('version'),
};

/** From Flux 2.10 a chart can be spelt as an OCIRepository, so no field is required of both forms. */
const chart = shape({
  kind: oneOf('HelmChart OCIRepository'),
  metadata: labelsAndAnnotations,
  spec: required(
    shape(
      chartSettings,
      parts.ociSettings,
      spans('interval timeout'),
      localRefs('proxySecretRef secretRef'),
      flags('suspend'),
      texts('ignore serviceAccountName url'),
      {
        chart: sized(2048),
        ref: shape(texts('digest semver semverFilter tag')),
        sourceRef: shape(kindAndName(CHART_SOURCES), texts('namespace')),
      },
    ),
  ),
});

const everyAction: Fields = { ...spans('timeout'), ...flags('disableHooks disableWait') };
const remediation: Fields = { ...integers('retries'), ...flags('ignoreTestFailures remediateLastFailure') };
const serverSideApply = oneOf('enabled disabled auto');
const deploying: Fields = {
  ...everyAction,
  crds: oneOf('Skip Create CreateReplace'),
  ...flags('disableOpenAPIValidation disableSchemaValidation disableTakeOwnership disableWaitForJobs'),
  strategy: shape({ name: required(oneOf('RemediateOnFailure RetryOnFailure')) }, spans('retryInterval')),
};

const release: Fields = {
  chart,
  chartRef: shape(kindAndName('OCIRepository HelmChart ExternalArtifact'), texts('namespace')),
  commonMetadata: labelsAndAnnotations,
  dependsOn: shapes(texts('name! namespace readyExpr')),
  driftDetection: shape({ ignore: parts.ignoreRules, mode: oneOf('enabled warn disabled') }),
  healthCheckExprs: shapes(texts('apiVersion! current! failed inProgress kind')),
  install: shape(deploying, flags('createNamespace replace serverSideApply skipCRDs'), {
    remediation: shape(remediation),
  }),
  ...spans('interval! timeout'),
  kubeConfig: { ...shape(localRefs('configMapRef'), { secretRef: shape(texts('key name!')) }), ...parts.ONE_FIELD },
  ...integers('maxHistory'),
  ...flags('persistentClient suspend'),
  postRenderers: shapes({ kustomize: shape({ images: parts.images, patches: parts.patches }) }),
  postRenderStrategy: oneOf('nohooks combined separate'),
  releaseName: sized(53),
  rollback: shape(everyAction, flags('cleanupOnFail disableWaitForJobs force recreate'), { serverSideApply }),
  serviceAccountName: sized(253),
  ...all(sized(63), 'storageNamespace targetNamespace'),
  test: shape(spans('timeout'), flags('enable ignoreFailures'), { filters: shapes(texts('name!'), flags('exclude')) }),
  uninstall: shape(everyAction, flags('keepHistory'), { deletionPropagation: oneOf('background foreground orphan') }),
  upgrade: shape(deploying, flags('cleanupOnFail force preserveValues'), {
    chartNameChangeStrategy: oneOf('InPlaceUpdate Reinstall'),
    remediation: shape(remediation, { strategy: oneOf('rollback uninstall') }),
    serverSideApply,
  }),
  values: { 'x-kubernetes-preserve-unknown-fields': true },
  valuesFrom: shapes(
    { kind: required(oneOf('Secret ConfigMap')) },
    texts('name! targetPath valuesKey'),
    flags('literal optional'),
  ),
  waitStrategy: shape({ name: required(oneOf('poller legacy')) }),
};

export const fluxHelmV2: Api = {
  group: 'helm.toolkit.fluxcd.io',
  version: 'v2',
  module: 'fluxhelm',
  noL1: true,
  growing: true,
  kinds: [withoutL1('HelmRelease', 'helmreleases', release)],
};

const url = (schemes: string): Fields[string] => required(text(undefined, { pattern: `^(${schemes})://.*$` }));

/** The sources that a fleet's tree does not use. */
export const fluxOtherSourcesV1: Api = {
  group: 'source.toolkit.fluxcd.io',
  version: 'v1',
  module: 'fluxsource',
  noL1: true,
  growing: true,
  kinds: [
    withoutL1(
      'Bucket',
      'buckets',
      texts('bucketName! endpoint! ignore prefix region serviceAccountName'),
      flags('insecure suspend'),
      localRefs('certSecretRef proxySecretRef secretRef'),
      spans('interval!'),
      {
        provider: parts.cloudProvider,
        sts: shape(
          { endpoint: url('http|https'), provider: required(oneOf('aws ldap')) },
          localRefs('certSecretRef secretRef'),
        ),
        timeout: parts.shortSpan(),
      },
    ),
    withoutL1('HelmChart', 'helmcharts', chartSettings, texts('chart!'), spans('interval!'), flags('suspend'), {
      sourceRef: required(shape(kindAndName(CHART_SOURCES))),
      verify: shape(parts.signature),
    }),
    withoutL1(
      'HelmRepository',
      'helmrepositories',
      flags('insecure passCredentials suspend'),
      localRefs('certSecretRef secretRef'),
      spans('interval'),
      {
        accessFrom: parts.accessFrom,
        provider: parts.cloudProvider,
        timeout: parts.shortSpan(),
        type: oneOf('default oci'),
        url: url('http|https|oci'),
      },
    ),
  ],
};
