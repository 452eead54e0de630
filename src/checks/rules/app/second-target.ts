import { groupBy } from '../../../support/maps';
import { listed } from '../../../support/wording';
import { appOf, settingsOf } from '../../app-settings';
import { type IRule, Severity } from '../../rule';

export const secondTarget: IRule = {
  id: 'second-target',
  severity: Severity.ERROR,
  summary: 'A plain cdk8s App writes one folder, so all its objects go to one cluster.',
  check: (manifests) => {
    const root = appOf(manifests);
    if (!root || settingsOf(root).runner === 'app') return [];
    const byTarget = groupBy(manifests.objects, ({ target }) => target.name);
    const [, second] = byTarget.values();
    if (!second) return [];
    return [
      {
        object: second[0],
        message: `This app has objects for the clusters ${listed([...byTarget.keys()])}, but a plain App writes them all to one folder, which would be applied to one cluster.`,
        fix: 'Use a FleetApp in place of the App. It writes a folder for each cluster, and its render() serves tests.',
      },
    ];
  },
};
