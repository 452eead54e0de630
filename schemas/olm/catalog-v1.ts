import type { KindSchema } from '../api';
import { type CelRule, choice, integer, required, struct, text } from '../schema';
import { conditions } from './conditions';

const sourceType = choice('CatalogSourceType', 'The kind of source.', ['Image']);

const HAS_DIGEST = "self.matches('@.*:')";
const ALGORITHM = '[A-Za-z][A-Za-z0-9]*([-_+.][A-Za-z][A-Za-z0-9]*)*';

const IMAGE_RULES: readonly CelRule[] = [
  {
    rule: "self.matches('^[a-zA-Z0-9]+([^a-zA-Z0-9_]|$)') && self.matches('/[a-z0-9]')",
    message: 'needs a registry host and a lower-case path, as in example.com/catalog:v1',
  },
  {
    rule: `${HAS_DIGEST} || (self.matches(':[a-zA-Z0-9_][a-zA-Z0-9_.-]*$') && !self.matches(':.{128}'))`,
    message: 'must end in a digest, or in a tag of at most 127 letters, digits, "_", "." and "-"',
  },
  {
    rule: `!${HAS_DIGEST} || (self.matches('@${ALGORITHM}:') && self.matches(':[0-9A-Fa-f]*$') && self.matches(':.{32}'))`,
    message: 'a digest is an algorithm, a colon and at least 32 hexadecimal digits',
  },
];

const image = struct(
  'ImageSource',
  'A catalog image.',
  {
    pollIntervalMinutes: integer('How often to look for a new image under the tag.', { minimum: 1 }),
    ref: required(
      text('The image, with a registry host and a tag or a digest.', {
        maxLength: 1000,
        'x-kubernetes-validations': IMAGE_RULES,
      }),
    ),
  },
  {
    'x-kubernetes-validations': [
      {
        rule: "!has(self.pollIntervalMinutes) || !self.ref.matches('@.*:')",
        message: 'an image that is pinned by digest cannot be polled',
      },
    ],
  },
);

const spec = struct('ClusterCatalogSpec', 'What to serve, and how it ranks.', {
  availabilityMode: choice('AvailabilityMode', 'Whether extensions can use it.', ['Unavailable', 'Available'], {
    default: 'Available',
  }),
  priority: integer('Of the catalogs that offer a package, the one with the highest priority wins.', {
    default: 0,
    format: 'int32',
    minimum: -2147483648,
    maximum: 2147483647,
  }),
  source: required(
    struct('CatalogSource', 'Where the contents come from.', { image: required(image), type: required(sourceType) }),
  ),
});

const status = struct('ClusterCatalogStatus', 'What catalogd reports.', {
  conditions,
  lastUnpacked: text('When the contents last changed.', { format: 'date-time' }),
  resolvedSource: struct('ResolvedCatalogSource', 'What was unpacked.', {
    image: required(
      struct('ResolvedImageSource', 'The image that was unpacked.', {
        ref: required(text('The image by digest.', { maxLength: 1000 })),
      }),
    ),
    type: required(sourceType),
  }),
  urls: struct('ClusterCatalogUrls', 'Where the contents are served.', {
    base: required(
      text('The address inside the cluster. `/api/v1/all` below it gives everything.', { maxLength: 525 }),
    ),
  }),
});

export const clusterCatalogV1: KindSchema = {
  kind: 'ClusterCatalog',
  plural: 'clustercatalogs',
  namespaced: false,
  schema: struct('ClusterCatalog', 'A catalog of operators.', { spec: required(spec), status }),
};
