import { conforms, DNS_SUBDOMAIN } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import { textAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { listed } from '../../../support/wording';
import { controlPlanes, workerPools } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { settingsFaults } from './canonical-faults';

const field = 'spec.machineNamingStrategy.template';

export const invalidNamingTemplate: IRule = {
  id: 'invalid-naming-template',
  severity: Severity.ERROR,
  summary: 'A template for machine names holds {{ .random }} and yields a valid name.',
  check: (manifests) => [
    ...settingsFaults(controlPlanes(manifests), (canonical) => faultsOf(canonical, 'kubeadmControlPlane')),
    ...settingsFaults(workerPools(manifests), (canonical) => faultsOf(canonical, 'machineSet')),
  ],
};

function faultsOf(canonical: JsonObject, owner: string): Fault[] {
  const template = textAt(canonical, field);
  if (!template) return [];
  if (!template.includes('{{ .random }}')) {
    return [
      {
        field,
        message: 'Without {{ .random }}, every machine would get one name.',
        fix: 'Add {{ .random }}, spaced just so.',
      },
    ];
  }
  const variables = ['.random', '.cluster.name', `.${owner}.name`];
  const unknown = [...template.matchAll(/\{\{ *(\.[\w.]+) *\}\}/g)].find(([, name]) => !variables.includes(name));
  if (unknown)
    return [
      { field, message: `The template has no variable ${unknown[1]}.`, fix: `Use ${listed(variables, 3, 'or')}.` },
    ];
  if (conforms(template.replace(/\{\{[^{}]*\}\}/g, 'x'), DNS_SUBDOMAIN)) return [];
  return [{ field, message: 'The template yields names that are not valid.', fix: `Use ${DNS_SUBDOMAIN.allowed}.` }];
}
