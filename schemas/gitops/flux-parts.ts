import { type Fields, required, type Schema, struct, text } from '../schema';
import { all, oneOf, patchTarget, shape, shapes, textLists, textMaps, texts } from './open';

export const span = (description?: string): Schema =>
  text(description, { pattern: '^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$' });
export const spans = (names: string): Fields => all(span(), names);

/** A timeout, which cannot be in hours. */
export const shortSpan = (byDefault?: string): Schema =>
  text(undefined, { pattern: '^([0-9]+(\\.[0-9]+)?(ms|s|m))+$', ...(byDefault && { default: byDefault }) });

/** For a struct whose fields are alternatives. */
export const ONE_FIELD = { minProperties: 1, maxProperties: 1 };

export const sized = (maxLength: number): Schema => text(undefined, { minLength: 1, maxLength });

export const secretRef = struct('LocalSecretReference', 'A Secret in the same namespace.', {
  name: required(text('Its name.')),
});

/** Fields that each name an object in the same namespace. */
export const localRefs = (names: string): Fields => all(shape(texts('name!')), names);

export const kindAndName = (kinds: string): Fields => ({ kind: required(oneOf(kinds)), ...texts('apiVersion name!') });

export const images = shapes(texts('digest name! newName newTag'));
export const patches = shapes(texts('patch!'), { target: patchTarget });
export const ignoreRules = shapes(textLists('paths!'), { target: patchTarget });
export const accessFrom = shape({ namespaceSelectors: required(shapes(textMaps('matchLabels'))) });
export const cloudProvider = oneOf('generic aws azure gcp', { default: 'generic' });

export const signature: Fields = {
  matchOIDCIdentity: shapes(texts('issuer! subject!')),
  provider: required(oneOf('cosign notation', { default: 'cosign' })),
  ...localRefs('secretRef'),
};

/** What an OCIRepository has beyond the fields that every source has. */
export const ociSettings: Fields = {
  ...localRefs('certSecretRef'),
  insecure: { type: 'boolean' },
  layerSelector: shape(texts('mediaType'), { operation: oneOf('extract copy') }),
  provider: cloudProvider,
  verify: shape(signature, localRefs('trustedRootSecretRef')),
};
