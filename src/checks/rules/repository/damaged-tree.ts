import { withBytes } from '../../../files/text-file';
import { layoutOf } from '../../../manifests/layout';
import { Manifest } from '../../../manifests/manifest';
import { MANAGEMENT } from '../../../manifests/target';
import { groupBy } from '../../../support/maps';
import { NOTICE, type RecordedFile } from '../../../trees/record';
import { Tree } from '../../../trees/trees';
import { holdsObjects, missingIdentity, signOfCut } from '../../../trees/wholeness';
import { type IRule, Severity } from '../../rule';

export const damagedTree: IRule = {
  id: 'damaged-tree',
  severity: Severity.ERROR,
  summary: "No file that a tree's record lists is empty or cut short.",
  check(manifests) {
    const layout = layoutOf(manifests);
    if (!layout) return [];
    const objectsIn = groupBy(manifests.objects, ({ _source }) => _source.file);
    const trees = new Set([...manifests.objects, ...manifests.provided].map(({ _source }) => _source.tree));
    return [...trees]
      .filter((tree) => tree instanceof Tree)
      .flatMap(({ record, taken }) =>
        record.files.flatMap((entry) => {
          const file = taken.get(entry.path);
          const sign = file && !layout.skipped.has(file) && signIn(entry, file, objectsIn.get(file) ?? []);
          if (!sign) return [];
          return {
            object: Manifest._from({ json: {}, originOf: () => file, target: { name: MANAGEMENT } }),
            message: `This file was cut short or edited: ${sign}. What it lost is not applied, and may be pruned.`,
            fix: 'Restore the tree from git, and make any change in the program.',
          };
        }),
      );
  },
};

function signIn(entry: RecordedFile, file: string, objects: readonly Manifest[]): string | undefined {
  // `incomplete-object` names that.
  if (objects.some(missingIdentity)) return undefined;
  // Only the start and the end count, and decoding the rest of a fleet takes long.
  const ends = withBytes(
    file,
    (bytes) => bytes.toString('latin1', 0, NOTICE.length) + bytes.subarray(-1).toString('latin1'),
  );
  if (ends === '') return 'it is empty';
  return holdsObjects(entry.path) ? signOfCut(entry, ends, objects) : undefined;
}
