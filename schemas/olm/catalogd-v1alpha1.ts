import type { Api } from '../api';
import { choice, flag, integer, list, required, struct, text } from '../schema';
import { condition } from './conditions';

const pullSecret = text("A Secret in catalogd's namespace with the credentials of the registry.");

const source = struct('CatalogSource', 'Where the contents come from.', {
  image: struct('ImageSource', 'A catalog image.', {
    insecureSkipTLSVerify: flag('Whether to accept any certificate from the registry.'),
    pollInterval: text('How often to look for a new image under the tag, such as `10m`.', { format: 'duration' }),
    pullSecret,
    ref: required(text('The image, with a tag or a digest.')),
  }),
  type: required(choice('SourceType', 'The kind of source.', ['image'])),
});

const status = struct('ClusterCatalogStatus', 'What catalogd reports.', {
  conditions: list('What catalogd has observed.', condition),
  contentURL: text('Where the contents are served inside the cluster.'),
  observedGeneration: integer('The generation of the object that was observed.', { format: 'int64' }),
  phase: text('How far unpacking has come.'),
  resolvedSource: struct('ResolvedCatalogSource', 'What was unpacked.', {
    image: struct('ResolvedImageSource', 'The image that was unpacked.', {
      lastPollAttempt: required(text('When the registry was last asked.', { format: 'date-time' })),
      pullSecret,
      ref: required(text('The image as the spec names it.')),
      resolvedRef: required(text('The image by digest.')),
    }),
    type: required(text('The kind of source.')),
  }),
});

export const catalogdV1alpha1: Api = {
  group: 'catalogd.operatorframework.io',
  version: 'v1alpha1',
  module: 'catalogd',
  kinds: [
    {
      kind: 'ClusterCatalog',
      plural: 'clustercatalogs',
      namespaced: false,
      schema: struct('ClusterCatalog', 'A catalog of operators, on OpenShift 4.17.', {
        spec: struct(
          'ClusterCatalogSpec',
          'What to serve.',
          { source: required(source) },
          {
            'x-kubernetes-validations': [
              {
                rule: "!has(self.source.image.pollInterval) || !self.source.image.ref.contains('@sha256:')",
                message: 'an image that is pinned by digest cannot be polled',
              },
            ],
          },
        ),
        status,
      }),
    },
  ],
};
