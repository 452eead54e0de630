// The fields of a kustomization file, as kustomize 5 decodes it.
import type { Fault } from '../manifests/fault';
import { childField } from '../support/fields';
import { isObject } from '../support/json';
import { nearest } from '../support/nearest';

/** A list has the shape of its one item. The key `*` stands for any key. */
type Shape = 'string' | 'number' | 'boolean' | 'any' | readonly [Shape] | Fields;
interface Fields {
  readonly [key: string]: Shape;
}

const all = (shape: Shape, keys: string): Fields => Object.fromEntries(keys.split(/\s+/).map((key) => [key, shape]));
const texts = (keys: string): Fields => all('string', keys);

const PAIRS = texts('*');
const SELECTOR = texts('group version kind name namespace annotationSelector labelSelector');
const OPTIONS = { ...all(PAIRS, 'labels annotations'), ...all('boolean', 'disableNameSuffixHash immutable') };
const GENERATOR = {
  ...texts('name namespace behavior env'),
  ...all(['string'], 'literals files envs'),
  options: OPTIONS,
};
const PATCH = { ...texts('path patch'), target: SELECTOR, options: all('boolean', 'allowNameChange allowKindChange') };
const REPLACEMENT: Fields = {
  ...texts('path sourceValue'),
  source: { ...texts('group version kind name namespace fieldPath'), options: 'any' },
  targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ['string'], options: 'any' }],
};
const CHART = {
  ...texts('name version repo releaseName namespace valuesFile valuesMerge kubeVersion nameTemplate'),
  ...all(['string'], 'additionalValuesFiles apiVersions'),
  ...all('boolean', 'includeCRDs skipHooks skipTests debug devel'),
  valuesInline: all('any', '*'),
};
const KUSTOMIZATION: Fields = {
  ...texts('apiVersion kind namespace namePrefix nameSuffix'),
  ...all(['string'], 'resources bases components crds configurations generators transformers validators'),
  ...all(['string'], 'patchesStrategicMerge buildMetadata'),
  ...all(PAIRS, 'commonLabels commonAnnotations openapi'),
  ...all([PATCH], 'patches patchesJson6902'),
  ...all([texts('name newName newTag tagSuffix digest')], 'images imageTags'),
  ...all('any', 'metadata sortOptions vars helmChartInflationGenerator'),
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: 'string' }],
  generatorOptions: OPTIONS,
  labels: [{ pairs: PAIRS, ...all('boolean', 'includeSelectors includeTemplates'), fields: ['any'] }],
  replacements: [REPLACEMENT],
  replicas: [{ name: 'string', count: 'number' }],
  helmCharts: [CHART],
  helmGlobals: texts('chartHome configHome'),
};

const FIXES: Readonly<Record<string, string>> = {
  string: 'Write one value.',
  number: 'Write a number without quotes.',
  boolean: 'Write true or false without quotes.',
  list: 'Start each item with a dash and a space.',
  map: 'Give it keys, as in "path: patch.yaml" for a patch.',
};

/** A kustomization with its keys in their usual letter case, and without the values that kustomize refuses. */
export function decodeKustomization(json: unknown, faults: Fault[]): unknown {
  return decoded(json, KUSTOMIZATION, '', faults);
}

function decoded(value: unknown, shape: Shape, field: string, faults: Fault[]): unknown {
  if (shape === 'any' || value === null) return value;
  const [wanted, found] = [typeof shape === 'string' ? shape : sortOf(shape), sortOf(value)];
  if (wanted !== found) {
    const fix = wanted === 'string' && typeof value !== 'object' ? 'Put it in quotes.' : FIXES[wanted];
    faults.push({ field, message: `${field} must be a ${wanted}, so kustomize refuses the file.`, fix });
    return undefined;
  }
  if (Array.isArray(value)) {
    return value.map((item, index) => decoded(item, (shape as [Shape])[0], childField(field, index), faults));
  }
  if (!isObject(value)) return value;
  const fields = shape as Fields;
  const keys = Object.keys(fields);
  const entries = Object.entries(value).flatMap(([key, child]) => {
    const known = fields['*'] ? key : keys.find((each) => each.toLowerCase() === key.toLowerCase());
    const below = childField(field, key);
    if (known !== undefined) return [[known, decoded(child, fields['*'] ?? fields[known], below, faults)]];
    const meant = nearest(key, keys);
    const message = `kustomize 5 has no field "${below}", and refuses the file.`;
    faults.push({ field: below, message, fix: meant ? `Did you mean ${meant}?` : 'Remove it.' });
    return [];
  });
  return Object.fromEntries(entries);
}

function sortOf(value: unknown): string {
  return Array.isArray(value) ? 'list' : isObject(value) ? 'map' : typeof value;
}
