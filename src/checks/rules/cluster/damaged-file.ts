import { damageTo } from '../../../kubernetes/cloud-config-text';
import { textAt, valuesAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

const DAMAGE = {
  character: 'has a control character or an unusual line break, which makes the whole bootstrap data unreadable',
  indentation: 'starts with spaces, so it loses its indentation or makes the whole bootstrap data unreadable',
};

export const damagedFile: IRule = {
  id: 'damaged-file',
  severity: Severity.ERROR,
  summary: "A host file's text survives being pasted into cloud-init's YAML.",
  check: (manifests) =>
    kubeadmFaults(manifests, ({ spec }) =>
      valuesAt(spec, 'files[]').flatMap(({ field, value }) => {
        const isPasted = spec.format !== 'ignition' && !textAt(value, 'encoding');
        const damage = isPasted && damageTo(textAt(value, 'content') ?? '');
        if (!damage) return [];
        return {
          field: `${field}.content`,
          message: `Cluster API pastes ${textAt(value, 'path')} into YAML without escapes. It ${DAMAGE[damage]}.`,
          fix: 'Change the text, or write it with encoding: base64, as NodeFile does where it expands no placeholder.',
        };
      }),
    ),
};
