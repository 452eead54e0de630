import { SYNC_WAVE } from '../../../kubernetes/labels';
import { textAt, valuesAt } from '../../../support/fields';
import { listed } from '../../../support/wording';
import { type IRule, Severity, type Violation } from '../../rule';

const WAVE = `metadata.annotations["${SYNC_WAVE}"]`;

const dependenciesOf = (json: unknown): string[] =>
  valuesAt(json, 'spec.dependsOn[]').flatMap(({ value }) => textAt(value, 'name') ?? []);

export const patchDropsOrder: IRule = {
  id: 'patch-drops-order',
  severity: Severity.ERROR,
  summary: "A delivery's patch keeps the dependencies and sync waves that order the stages and hold back a promotion.",
  check: (manifests) =>
    manifests.objects.flatMap((object): Violation[] => {
      const { unpatched } = object._source;
      if (!unpatched) return [];
      const kept = dependenciesOf(object.json);
      const lost = dependenciesOf(unpatched).filter((name) => !kept.includes(name));
      if (lost.length > 0) {
        const message = `It no longer waits for ${listed(lost)}, so its objects can arrive too early.`;
        const fix = 'Pick it by name, and append with JsonPatch.add("/spec/dependsOn/-", …).';
        return [{ object, field: 'spec.dependsOn', message, fix }];
      }
      if (textAt(unpatched, WAVE) === undefined || textAt(object.json, WAVE) !== undefined) return [];
      const message = 'It has lost its sync wave, so it can be created too early.';
      return [
        { object, field: WAVE, message, fix: 'Add each annotation by its own path, below /metadata/annotations.' },
      ];
    }),
};
