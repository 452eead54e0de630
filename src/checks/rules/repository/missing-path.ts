import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { layoutOf } from '../../../manifests/layout';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textAt, valueAt, valuesAt } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { type IRule, Severity, type Violation } from '../../rule';
import { applicationSpecs, sourcesOf } from './application-specs';

export const missingPath: IRule = {
  id: 'missing-path',
  severity: Severity.ERROR,
  summary:
    'The path of a Flux Kustomization or an Argo CD Application exists. Where its source may be another repository, it is a warning, as is a missing values file of a chart here.',
  check: (manifests) => [
    ...(layoutOf(manifests)?.missingPaths ?? []).map(({ applier, field, isSure, meant }) => ({
      object: applier,
      field,
      message: `There is no ${applier.valueAt(field)} in this repository, ${
        isSure ? 'which is its source' : 'which has other paths of its source'
      }.`,
      fix: meant ? `Did you mean ${meant}?` : 'Correct the path, or add the folder.',
      severity: isSure ? Severity.ERROR : Severity.WARNING,
    })),
    ...missingValues(manifests),
  ],
};

/** A URL, a ref, a variable, a mark, a pattern, or a path from the top of the repository. */
const NOT_BESIDE_CHART = /^\/|[:$*?[{]/;

/** A chart here whose folder has the source's path is likely that source, but only its URL could prove it. */
function missingValues(manifests: ManifestSet): Violation[] {
  const skipped = [...(layoutOf(manifests)?.skipped.keys() ?? [])];
  const charts = skipped.filter((file) => basename(file) === 'Chart.yaml').map((file) => resolve(file, '..'));
  return applicationSpecs(manifests).flatMap((application) =>
    sourcesOf(application).flatMap(({ field: at, value: source }) => {
      const { object } = application;
      const path = join(sep, textAt(source, 'path') ?? '', sep);
      const folders = charts.filter((folder) => path !== sep && join(folder, sep).endsWith(path));
      if (folders.length === 0 || valueAt(source, 'helm.ignoreMissingValueFiles')) return [];
      return valuesAt(object.json, `${at}.helm.valueFiles[]`).flatMap(({ field, value }) => {
        if (typeof value !== 'string' || NOT_BESIDE_CHART.test(value)) return [];
        if (folders.some((folder) => existsSync(join(folder, value)))) return [];
        const meant = dirname(value) === '.' && nearest(value, readdirSync(folders[0]));
        return {
          object,
          field,
          message: `The chart at that path in this repository has no ${value}, so Argo CD cannot render it.`,
          fix: meant ? `Did you mean ${meant}?` : 'Correct the name, add the file, or set ignoreMissingValueFiles.',
          severity: Severity.WARNING,
        };
      });
    }),
  );
}
