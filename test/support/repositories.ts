// Small healthy repositories, in the styles that Flux's and Argo CD's users keep.
import { dump } from 'js-yaml';

export type Files = Record<string, string>;

export const yaml = (...documents: unknown[]) => documents.map((each) => dump(each, { noRefs: true })).join('---\n');

/** `name` is `NAME` or `NAMESPACE/NAME`. */
export function object(type: string, name: string, body: object = {}, metadata: object = {}) {
  const [apiVersion, kind] = type.split(' ');
  const [last, namespace] = name.split('/').reverse();
  return { apiVersion, kind, metadata: { name: last, ...(namespace && { namespace }), ...metadata }, ...body };
}

export const settings = (name: string, data: object = { colour: 'blue' }) => object('v1 ConfigMap', name, { data });
export const kustomization = (body: object) =>
  yaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', ...body });
export const component = (body: object) =>
  yaml({ apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', ...body });

export const FLUX = 'kustomize.toolkit.fluxcd.io/v1 Kustomization';
export const RELEASE = 'helm.toolkit.fluxcd.io/v2 HelmRelease';
const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

export const flux = (name: string, path: string, spec: object = {}) =>
  object(FLUX, name, { spec: { interval: '10m', prune: true, sourceRef, path, ...spec } });
export const release = (name: string, spec: object = {}) =>
  object(RELEASE, name, { spec: { interval: '1h', chartRef: { kind: 'OCIRepository', name: 'charts' }, ...spec } });
export const git = (name: string, url: string) =>
  object('source.toolkit.fluxcd.io/v1 GitRepository', name, { spec: { interval: '1m', url } });

export function application(name: string, source: object, spec: object = {}) {
  return object('argoproj.io/v1alpha1 Application', `argocd/${name}`, {
    spec: {
      project: 'team',
      source: { repoURL: 'https://git.example.com/shop.git', ...source },
      destination: { server: 'https://kubernetes.default.svc', namespace: name },
      ...spec,
    },
  });
}

export function project(spec: object = {}) {
  return object('argoproj.io/v1alpha1 AppProject', 'argocd/team', {
    spec: { sourceRepos: ['https://git.example.com/*'], destinations: [{ server: '*', namespace: '*' }], ...spec },
  });
}

export function deployment(name: string, container: object = {}, spec: object = {}) {
  const labels = { app: 'web' };
  const containers = [{ name: 'web', image: 'registry.example.com/web:1', ...container }];
  return object('apps/v1 Deployment', name, {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } }, ...spec },
  });
}

const CIPHER = 'ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]';
const sops = { mac: CIPHER, version: '3.9.0' };
export const encrypted = (name: string) => object('v1 Secret', name, { stringData: { token: CIPHER }, sops });
export const encryptedWhole = { apiVersion: CIPHER, kind: CIPHER, metadata: { name: CIPHER }, sops };

export function bootstrap(cluster: string): Files {
  const folder = `clusters/${cluster}`;
  return {
    [`${folder}/flux-system/gotk-sync.yaml`]: yaml(
      git('flux-system/flux-system', 'ssh://git@git.example.com/fleet'),
      flux('flux-system/flux-system', `./${folder}`),
    ),
    [`${folder}/flux-system/kustomization.yaml`]: kustomization({ resources: ['gotk-sync.yaml'] }),
  };
}

const environment = (name: string): Files => ({
  ...bootstrap(name),
  [`clusters/${name}/sync.yaml`]: yaml(
    flux('flux-system/infra', './infra', { wait: true }),
    flux('flux-system/apps', `./apps/${name}`, { dependsOn: [{ name: 'infra' }] }),
    flux('flux-system/tenant', './infra', { sourceRef: { kind: 'GitRepository', name: 'tenant' } }),
    git('flux-system/tenant', 'https://git.example.com/tenant'),
  ),
  [`apps/${name}/kustomization.yaml`]: kustomization({
    namespace: 'shop',
    resources: ['../base'],
    patches: [{ path: 'values.yaml', target: { kind: 'HelmRelease' } }],
  }),
  [`apps/${name}/values.yaml`]: yaml(object(RELEASE, 'any', { spec: { interval: '5m', values: { host: name } } })),
});

/** A folder for each cluster, and an overlay of one base for each. */
export const MONOREPO: Files = {
  ...environment('production'),
  ...environment('staging'),
  'apps/base/kustomization.yaml': kustomization({ resources: ['namespace.yaml', 'release.yaml'] }),
  'apps/base/namespace.yaml': yaml(object('v1 Namespace', 'shop')),
  'apps/base/release.yaml': yaml(
    object(RELEASE, 'shop', { spec: { chartRef: { kind: 'OCIRepository', name: 'charts' } } }),
  ),
  'infra/deep/settings.yaml': yaml(settings('kube-system/settings')),
};

const homeApp = (namespace: string, name: string, spec: object = {}): Files => ({
  [`kubernetes/apps/${namespace}/${name}/ks.yaml`]: yaml(
    flux(name, `./kubernetes/apps/${namespace}/${name}/app`, {
      targetNamespace: namespace,
      components: ['../../../../components/volume'],
      postBuild: { substitute: { APP: name } },
      ...spec,
    }),
  ),
  [`kubernetes/apps/${namespace}/${name}/app/kustomization.yaml`]: kustomization({
    resources: ['./release.yaml', './token.sops.yaml'],
    configMapGenerator: [{ name: `${name}-files`, files: ['config.yml=./resources/config.yml'] }],
  }),
  [`kubernetes/apps/${namespace}/${name}/app/release.yaml`]: yaml(release(name, { maxHistory: '${HISTORY:=2}' })),
  [`kubernetes/apps/${namespace}/${name}/app/token.sops.yaml`]: yaml(encrypted(name)),
  [`kubernetes/apps/${namespace}/${name}/app/resources/config.yml`]: 'apiVersion: 1\nkey: !secret key\n',
});
const homeNamespace = (namespace: string, ...names: string[]) =>
  kustomization({
    namespace,
    components: ['../../components/common'],
    resources: names.map((each) => `./${each}/ks.yaml`),
  });

/** One cluster, a Kustomization for each application, and a parent that patches them all. */
export const HOME_LAB: Files = {
  'kubernetes/flux/cluster/ks.yaml': yaml(
    flux('flux-system/cluster-apps', './kubernetes/apps', {
      patches: [
        {
          target: { group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization' },
          patch: yaml(
            object(FLUX, '_', {
              spec: {
                decryption: { provider: 'sops' },
                postBuild: { substituteFrom: [{ kind: 'Secret', name: 'all' }] },
              },
            }),
          ),
        },
      ],
    }),
  ),
  'kubernetes/apps/media/kustomization.yaml': homeNamespace('media', 'films', 'music'),
  'kubernetes/apps/storage/kustomization.yaml': homeNamespace('storage', 'disks'),
  ...homeApp('media', 'films', { dependsOn: [{ name: 'disks', namespace: 'storage' }] }),
  ...homeApp('media', 'music'),
  ...homeApp('storage', 'disks'),
  'kubernetes/components/common/kustomization.yaml': component({ resources: ['./namespace.yaml'] }),
  'kubernetes/components/common/namespace.yaml': yaml(object('v1 Namespace', '_')),
  'kubernetes/components/volume/kustomization.yaml': component({ resources: ['./claim.yaml'] }),
  'kubernetes/components/volume/claim.yaml': yaml(
    object('v1 PersistentVolumeClaim', '${APP}', {
      spec: { accessModes: ['${MODE:=ReadWriteOnce}'], resources: { requests: { storage: '${SIZE:=5Gi}' } } },
    }),
  ),
  'bootstrap/helmfile.yaml': 'releases:\n  - name: cilium\n    values: [{{ .Release.Name }}]\n',
  'bootstrap/secrets.yaml.j2': '{% for each in all %}',
  'talos/patch.yaml': 'apiVersion: v1alpha1\nkind: WatchdogTimerConfig\ndevice: /dev/watchdog0\n',
  'talos/whole.sops.yaml': yaml(encryptedWhole),
  'Taskfile.yaml': "version: '3'\ntasks: {}\n",
};

const mounting = deployment('web', {
  volumeMounts: [{ name: 'data', mountPath: '/data' }],
  env: [{ name: 'A', value: 'a' }],
});
const volume = { spec: { template: { spec: { volumes: [{ name: 'data', emptyDir: {} }] } } } };
const { selector: _, ...withoutSelector } = (deployment('web') as any).spec;

/** Every way of naming a patch, and a base that is whole only after them. */
export const OVERLAYS: Files = {
  'base/kustomization.yaml': kustomization({ resources: ['web.yaml', 'rbac.yaml'], commonLabels: { app: 'web' } }),
  'base/web.yaml': yaml(object('apps/v1 Deployment', 'web', { spec: { ...withoutSelector, replicas: 'REPLICAS' } })),
  'base/rbac.yaml': yaml(
    object('v1 Namespace', 'PLACEHOLDER'),
    object('v1 ServiceAccount', 'web'),
    object('rbac.authorization.k8s.io/v1 ClusterRoleBinding', 'web', {
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
      subjects: [{ kind: 'ServiceAccount', name: 'web' }],
    }),
  ),
  ...Object.fromEntries(
    Object.entries({
      file: { patches: [{ path: 'merge.yaml' }] },
      inline: { patches: [{ patch: yaml(object('apps/v1 Deployment', 'web', { spec: { replicas: 2 } })) }] },
      'old-merge': { patchesStrategicMerge: ['merge.yaml'] },
      'old-json': {
        patchesJson6902: [
          { path: 'json.yaml', target: { group: 'apps', version: 'v1', kind: 'Deployment', name: 'web' } },
        ],
      },
      json: { patches: [{ path: 'json.yaml', target: { kind: 'Deployment', name: 'w.*' } }] },
      count: { replicas: [{ name: 'web', count: 2 }] },
      component: { components: ['../../scaled'] },
      transformer: { transformers: ['transformer.yaml'] },
      replacement: {
        resources: ['../../base', 'service.yaml'],
        replicas: [{ name: 'web', count: 2 }],
        replacements: [{ path: 'replacement.yaml' }],
      },
    }).flatMap(([name, body]) => {
      const text = kustomization({ namespace: name, resources: ['../../base'], ...body });
      const files = {
        'merge.yaml': yaml(object('apps/v1 Deployment', 'web', { spec: { replicas: 2, paused: null } })),
        'json.yaml': yaml([{ op: 'replace', path: '/spec/replicas', value: 2 }]),
        'transformer.yaml': yaml(object('builtin PatchTransformer', 'scale', { path: 'merge.yaml' })),
        'service.yaml': yaml(
          settings('service', { type: 'NodePort' }),
          object('v1 Service', 'web', { spec: { type: 'TYPE', ports: [{ port: 80 }] } }),
        ),
        'replacement.yaml': yaml({
          source: { kind: 'ConfigMap', fieldPath: 'data.type' },
          targets: [{ select: { kind: 'Service' }, fieldPaths: ['spec.type'] }],
        }),
      };
      const needed = Object.entries(files).filter(
        ([file]) => text.includes(file) || (name === 'transformer' && file === 'merge.yaml'),
      );
      return [['kustomization.yaml', text], ...needed].map(([file, content]) => [`overlays/${name}/${file}`, content]);
    }),
  ),
  'scaled/kustomization.yaml': component({ patches: [{ path: 'merge.yaml' }] }),
  'scaled/merge.yaml': yaml(object('apps/v1 Deployment', 'web', { spec: { replicas: 3 } })),
  'mounting/kustomization.yaml': kustomization({ resources: ['web.yaml'], patches: [{ path: 'volume.yaml' }] }),
  'mounting/web.yaml': yaml(mounting),
  'mounting/volume.yaml': yaml(object('apps/v1 Deployment', 'web', volume)),
  'twice/kustomization.yaml': kustomization({ resources: ['a', 'b'] }),
  'twice/a/kustomization.yaml': kustomization({ namePrefix: 'a-', resources: ['../../shared'] }),
  'twice/b/kustomization.yaml': kustomization({ namePrefix: 'b-', resources: ['../../shared'] }),
  'shared/kustomization.yaml': kustomization({ resources: ['settings.yaml'] }),
  'shared/settings.yaml': yaml(settings('shared')),
};

/** Applications of plain folders, a kustomization, a chart and Jsonnet, for two clusters. */
export const APP_OF_APPS: Files = {
  'apps/root.yaml': yaml(application('argocd', { path: 'apps' })),
  'apps/all.yaml': yaml(
    project({ clusterResourceWhitelist: [{ group: '', kind: 'Namespace' }] }),
    application('plain', { path: 'plain' }, { syncPolicy: { syncOptions: ['CreateNamespace=true'] } }),
    application('edge', { path: 'plain' }, { destination: { name: 'edge', namespace: 'plain' } }),
    application('waves', { path: 'waves', directory: { recurse: true } }),
    application('kustomized', { path: 'kustomized', kustomize: { namePrefix: 'k-' } }),
    application('chart', { path: 'chart', helm: { valueFiles: ['values-production.yaml'] } }),
    application('remote', { repoURL: 'https://git.example.com/other.git', path: 'deploy' }),
  ),
  'plain/web.yaml': yaml(deployment('web')),
  'waves/first/web.yaml': yaml(deployment('web', { image: 'registry.example.com/web:2' })),
  'kustomized/kustomization.yaml': kustomization({
    resources: ['web.yaml', 'https://git.example.com/base//web?ref=v1'],
  }),
  'kustomized/web.yaml': yaml(deployment('web')),
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values-production.yaml': 'kind: Deployment\nmetadata: { name: x }\n',
  'chart/templates/web.yaml': 'apiVersion: v1\nkind: Service\nmetadata:\n  name: "{{ .Release.Name }}"\n',
  'chart/templates/plain.yaml': yaml(settings('plain')),
  'jsonnet/web.jsonnet': '{}',
};
