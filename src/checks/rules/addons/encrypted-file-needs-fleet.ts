import { verbatimFile } from '../../../core/notes';
import { SECRET } from '../../../kubernetes/kinds';
import { appOf, settingsOf } from '../../app-settings';
import { type IRule, Severity } from '../../rule';

export const encryptedFileNeedsFleet: IRule = {
  id: 'encrypted-file-needs-fleet',
  severity: Severity.ERROR,
  summary: 'Only a FleetApp can copy an encrypted file without rewriting it.',
  check: (manifests) => {
    const root = appOf(manifests);
    if (!root || settingsOf(root).runner === 'app') return [];
    return [...manifests.ofKind(SECRET), ...manifests.ofKind('SealedSecret.bitnami.com')]
      .filter(({ _source }) => verbatimFile.on(_source.construct))
      .map((object) => ({
        object,
        message: 'A plain App rewrites every object into the file of its chart, so it cannot copy this file as it is.',
        fix: 'Use a FleetApp in place of the App, or apply the file yourself and set only ssh.privateKeySecretName.',
      }));
  },
};
