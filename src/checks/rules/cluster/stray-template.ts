import { valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { machineFaults } from './kubeadm-faults';

const TEXTS = ['preKubeadmCommands[]', 'postKubeadmCommands[]', 'files[].content'];
const STRAY = /\{\{(?!-?\s*\.ProviderID\s*-?\}\})/;

export const strayTemplate: IRule = {
  id: 'stray-template',
  severity: Severity.WARNING,
  summary:
    "Commands and files hold no {{ ... }} but the provider's own placeholders, since they pass through a template engine.",
  check: (manifests) =>
    machineFaults(manifests, ({ spec }, { isPreprovisioned }) =>
      isPreprovisioned
        ? TEXTS.flatMap((pattern) => valuesAt(spec, pattern))
            .filter(({ value }) => typeof value === 'string' && STRAY.test(value))
            .map(({ field }) => ({
              field,
              message:
                'The provider expands {{ ... }} in bootstrap data, so this text may reach the host changed, or fail the bootstrap.',
              fix: 'Put it in a file with the encoding base64.',
            }))
        : [],
    ),
};
