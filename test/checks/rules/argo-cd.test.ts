import { Checks } from '../../../src';
import * as r from '../../support/repositories';
import { scratchFolder } from '../../support/scratch';

const found = (objects: object[], files: r.Files = {}): string[] =>
  Checks.runOnFiles([scratchFolder({ 'argo.yaml': r.yaml(...objects), ...files })]).map(
    ({ severity, rule, field }) => `${severity} ${rule} ${field}`,
  );

describe("an ApplicationSet's template", () => {
  const [AT, here] = ['spec.template.spec', 'https://kubernetes.default.svc'];
  const project = r.project({ destinations: [{ server: here, namespace: 'team-*' }] });
  const forbidden = (field: string) => [`error forbidden-by-project ${AT}.${field}`];
  const elsewhere = { destination: { server: here, namespace: 'other' } };

  test.each<[object, object, string[]]>([
    [{}, {}, []],
    [{ project: 'taem' }, {}, [`warning misspelt-reference ${AT}.project`]],
    [{ ...elsewhere, project: '{{team}}' }, {}, []],
    [elsewhere, {}, forbidden('destination')],
    [elsewhere, { templatePatch: 'spec: {}' }, []],
    [elsewhere, { generators: [{ clusters: { template: {} } }] }, []],
    [{ destination: { server: '{{server}}', namespace: 'other' } }, {}, forbidden('destination')],
    [{ destination: { server: '{{server}}', namespace: 'team-a' } }, {}, []],
    [{ destination: { server: here, namespace: '{{name}}' } }, {}, []],
    [{ source: { repoURL: 'https://example.org/a', path: 'a' } }, {}, forbidden('source.repoURL')],
    [{ source: { repoURL: '{{url}}', path: 'a' } }, {}, []],
  ])('with %j and %j', (changes, rest, expected) => {
    const { spec } = r.application('team-a', { path: 'a' }, changes) as any;
    const set = r.object('argoproj.io/v1alpha1 ApplicationSet', 'argocd/a', {
      spec: { generators: [{ clusters: {} }], template: { metadata: { name: '{{name}}' }, spec }, ...rest },
    });
    expect(found([project, set])).toEqual(expected);
  });
});

test.each<[object, string[]]>([
  [{ helm: { valueFiles: ['$values/a.yaml', '$ARGOCD_ENV_SITE/a.yaml', 'a.yaml'] } }, []],
  [{ helm: { valueFiles: ['$value/a.yaml'] } }, ['error incomplete-release spec.sources[1].helm.valueFiles[0]']],
  [{ targetRevision: undefined }, ['error incomplete-release spec.sources[1].targetRevision']],
])('a chart from a Helm repository with %j', (changes, expected) => {
  const sources = [
    { repoURL: 'https://git.example.com/shop.git', ref: 'values' },
    { repoURL: 'https://charts.example.com', chart: 'web', targetRevision: '1.0.0', ...changes },
  ];
  expect(found([r.application('a', {}, { source: undefined, sources })])).toEqual(expected);
});

test.each<[string, object, string[]]>([
  ['charts/web', { valueFiles: ['values-prod.yaml', '/top.yaml', 'https://example.com/a.yaml', 'a-*.yaml'] }, []],
  ['./charts/web/', { valueFiles: ['values-prd.yaml'] }, ['warning missing-path spec.source.helm.valueFiles[0]']],
  ['charts/web', { valueFiles: ['values-prd.yaml'], ignoreMissingValueFiles: true }, []],
  ['other/web', { valueFiles: ['values-prd.yaml'] }, []],
])('a chart in %s with %j', (path, helm, expected) => {
  const files = { 'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\n', 'charts/web/values-prod.yaml': 'a: 1\n' };
  expect(found([r.application('a', { path, helm })], files)).toEqual(expected);
});

describe('a Secret that names a project', () => {
  const [url, server] = ['https://git.example.com/shop.git', 'https://kubernetes.default.svc'];
  const labels = (type: string) => ({ labels: { 'argocd.argoproj.io/secret-type': type } });
  const secret = (type: string, body: object, name = 'argocd/a') => r.object('v1 Secret', name, body, labels(type));
  const sealed = (encryptedData: object) =>
    r.object('bitnami.com/v1alpha1 SealedSecret', 'argocd/a', {
      spec: { encryptedData, template: { metadata: labels('cluster') } },
    });
  const external = (data: object) =>
    r.object('external-secrets.io/v1 ExternalSecret', 'argocd/a', {
      spec: { target: { template: { metadata: labels('repository'), data } } },
    });
  const [REPOSITORY, DESTINATION] = [
    'forbidden-by-project spec.source.repoURL',
    'forbidden-by-project spec.destination',
  ];

  test.each<[string, object, string[]]>([
    ['sourceRepos', secret('repository', { stringData: { project: 'team', url } }), []],
    ['sourceRepos', secret('repository', { data: { project: btoa('team'), url: btoa(url) } }), []],
    ['sourceRepos', secret('repository', { stringData: { project: 'other', url } }), [`error ${REPOSITORY}`]],
    ['sourceRepos', secret('repository', { stringData: { project: 'team', url } }, 'b/a'), [`error ${REPOSITORY}`]],
    ['sourceRepos', external({ project: 'team', url }), []],
    ['sourceRepos', external({ project: 'team', url: '{{ .url }}' }), [`warning ${REPOSITORY}`]],
    ['destinations', secret('cluster', { stringData: { project: 'team', server } }), []],
    [
      'destinations',
      secret('cluster', { stringData: { project: 'team', server, namespaces: 'b, c' } }),
      [`error ${DESTINATION}`],
    ],
    ['destinations', sealed({ project: 'AgBy', server: 'AgBy' }), [`warning ${DESTINATION}`]],
    ['destinations', sealed({ server: 'AgBy' }), [`error ${DESTINATION}`]],
  ])('without %s: %j', (list, holder, expected) => {
    const all = found([r.project({ [list]: undefined }), r.application('a', { path: 'a' }), holder]);
    expect(all.filter((each) => each.includes('forbidden-by-project'))).toEqual(expected);
  });
});
