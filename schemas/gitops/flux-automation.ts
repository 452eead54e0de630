import type { Api } from '../api';
import { type Fields, required } from '../schema';
import { accessFrom, cloudProvider, localRefs, shortSpan, spans } from './flux-parts';
import { all, flags, oneOf, shape, shapes, textLists, textMaps, texts, withoutL1 } from './open';

const watched: Fields = { ...texts('apiVersion kind! name! namespace'), ...textMaps('matchLabels') };
const suspend = flags('suspend');
const credentials: Fields = {
  ...localRefs('certSecretRef proxySecretRef secretRef'),
  ...texts('serviceAccountName'),
  timeout: shortSpan(),
};

const alert: Fields = {
  eventSeverity: oneOf('info error'),
  eventSources: required(shapes(watched)),
  ...textMaps('eventMetadata'),
  ...textLists('exclusionList inclusionList'),
  ...localRefs('providerRef!'),
  ...suspend,
};
const provider: Fields = { ...texts('address channel commitStatusExpr type! username'), ...credentials, ...suspend };
const receiver: Fields = {
  ...textLists('events'),
  ...spans('interval'),
  oidcProviders: shapes(texts('audience issuerURL!'), {
    validations: required(shapes(texts('expression! message!'))),
    variables: shapes(texts('expression! name!')),
  }),
  resources: required(shapes(watched, texts('filter'))),
  ...texts('resourceFilter type!'),
  ...localRefs('secretRef'),
  ...suspend,
};

const imagePolicy: Fields = {
  ...texts('digestReflectionPolicy'),
  filterTags: shape(texts('extract pattern')),
  imageRepositoryRef: required(shape(texts('name! namespace'))),
  ...spans('interval'),
  policy: required(
    shape(all(shape({ order: oneOf('asc desc') }), 'alphabetical numerical'), { semver: shape(texts('range!')) }),
  ),
};
const imageUpdates: Fields = {
  git: shape({
    checkout: shape({ ref: required(shape(texts('branch commit name semver tag'))) }),
    commit: required(
      shape(texts('messageTemplate'), textMaps('messageTemplateValues'), {
        author: required(shape(texts('email! name'))),
        signingKey: shape(localRefs('secretRef!'), texts('type')),
      }),
    ),
    push: shape(texts('branch refspec'), textMaps('options')),
  }),
  ...spans('interval! policyChangeDelay'),
  policySelector: shape(textMaps('matchLabels'), {
    matchExpressions: shapes(texts('key! operator!'), textLists('values')),
  }),
  sourceRef: required(shape(texts('apiVersion kind name! namespace'))),
  update: shape(texts('path strategy')),
};

const notification = { group: 'notification.toolkit.fluxcd.io', module: 'fluxnotification', noL1: true, growing: true };

export const FLUX_AUTOMATION_APIS: readonly Api[] = [
  {
    ...notification,
    version: 'v1beta3',
    kinds: [
      withoutL1('Alert', 'alerts', alert, texts('summary')),
      withoutL1('Provider', 'providers', provider, spans('interval'), texts('proxy')),
    ],
  },
  {
    ...notification,
    version: 'v1',
    kinds: [
      withoutL1('Alert', 'alerts', alert),
      withoutL1('Provider', 'providers', provider),
      withoutL1('Receiver', 'receivers', receiver),
    ],
  },
  {
    group: 'image.toolkit.fluxcd.io',
    version: 'v1',
    module: 'fluximage',
    noL1: true,
    growing: true,
    kinds: [
      withoutL1('ImagePolicy', 'imagepolicies', imagePolicy, suspend),
      withoutL1(
        'ImageRepository',
        'imagerepositories',
        credentials,
        texts('image!'),
        spans('interval!'),
        textLists('exclusionList'),
        flags('insecure suspend'),
        { accessFrom, provider: cloudProvider },
      ),
      withoutL1('ImageUpdateAutomation', 'imageupdateautomations', imageUpdates, suspend),
    ],
  },
];
