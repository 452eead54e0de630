import { draSwitches } from '../../../src/kubernetes/dra-releases';
import { CASES } from '../../checks/rules/devices/cases';
import { MISTAKES_UP_TO_1_34 } from '../../checks/rules/devices/slice-cases';
import { useControlPlane } from '../../support/control-plane';
import { describeMinors, everyFeatureOf } from './device-cluster';

describeMinors(
  'the real server',
  (minor) => minor === 34,
  (minor) => {
    const gates = Object.keys(draSwitches(34, everyFeatureOf(minor)).featureGates).map((gate) => `${gate}=true`);
    const plane = useControlPlane({
      minor,
      flags: [`--feature-gates=${gates}`, '--runtime-config=resource.k8s.io/v1beta1=true'],
    });

    async function refusals(objects: any[]): Promise<string[]> {
      const replies = [];
      for (const object of objects) replies.push(await plane.create(object, { dryRun: object.kind !== 'Namespace' }));
      return replies.filter(({ ok }) => !ok).map(({ body }) => body.message);
    }

    test.each(CASES)('judges $rule: $mistake as the rule says', async ({ wrong, right, refused }) => {
      expect(await refusals(wrong)).toHaveLength(refused ? 1 : 0);
      expect(await refusals(right)).toEqual([]);
    });

    test.each(MISTAKES_UP_TO_1_34)('has the limits of its minor on %s', async (_, wrong, __, right) => {
      expect(await refusals([wrong])).toHaveLength(1);
      expect(await refusals([right])).toEqual([]);
    });
  },
);
