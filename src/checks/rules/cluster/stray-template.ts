import { textsIn } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from './kubeadm-faults';

const STRAY = /\{[%#]|\{\{(?!-?\s*\.ProviderID\s*-?\}\})/;

/** cloud-init's own variables, which is how a node gets a name, a label or a taint from its host. */
const HOST_VARIABLE = /\{\{\s*(ds\.|v1\.|local_hostname)[^{}]*\}\}/g;

/** With another provider, cloud-init's own templates are in common use. A comment that never ends is none of them. */
function strayMark(text: string, isPreprovisioned: boolean): string | undefined {
  if (isPreprovisioned) return STRAY.exec(text)?.[0];
  return text.lastIndexOf('{#') > text.lastIndexOf('#}') && !text.includes('endraw') ? '{#' : undefined;
}

export const strayTemplate: IRule = {
  id: 'stray-template',
  severity: Severity.ERROR,
  summary:
    "A kubeadm spec holds no `{{`, `{%` or `{#` but the provider's own placeholder, since it passes through a template engine.",
  check: (manifests) =>
    nodeFaults(manifests, ({ spec, isPreprovisioned }) =>
      textsIn(!isPreprovisioned && spec.format === 'ignition' ? {} : spec, (text) =>
        text.includes('{') ? text : undefined,
      ).flatMap(({ field, value }) => {
        const mark = strayMark(
          field.includes('.nodeRegistration.') ? value.replace(HOST_VARIABLE, '') : value,
          isPreprovisioned,
        );
        if (!mark) return [];
        return {
          field,
          message: `Bootstrap data is a template, in which ${mark} is markup. This text may reach the host changed, or fail the bootstrap.`,
          fix: 'Put the text in a file with the encoding base64, as NodeFile does, and have a command run that file. If the markup is meant, suppress stray-template.',
        };
      }),
    ),
};
