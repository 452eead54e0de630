import { Checks, type PreprovisionedClusterStack } from '../../src';
import { addonsRules } from '../../src/checks/rules/addons';
import { toYaml } from '../../src/files/yaml-writer';
import { scratchFile } from './scratch';

export function kubeObject(apiVersion: string, kind: string, name: string, rest: any = {}) {
  return { apiVersion, kind, ...rest, metadata: { name, ...rest.metadata } };
}

export const configMap = (name: string, text = '') =>
  kubeObject('v1', 'ConfigMap', name, { metadata: { namespace: 'kube-system' }, data: { text } });

export const secret = (name: string, password: string) =>
  kubeObject('v1', 'Secret', name, { metadata: { namespace: 'kube-system' }, stringData: { password } });

export const calico = (cidr = '192.168.0.0/16') =>
  kubeObject('operator.tigera.io/v1', 'Installation', 'default', { spec: { calicoNetwork: { ipPools: [{ cidr }] } } });

export function yamlFile(...objects: object[]): string {
  return scratchFile('addon.yaml', objects.map((each) => toYaml(each)).join('---\n'));
}

export const isAddonFinding = ({ rule }: { rule: string }) => addonsRules.some(({ id }) => id === rule);

/** What the rules of this area find in a stack's app. */
export const addonFindings = (stack: PreprovisionedClusterStack) => Checks.of(stack).run().filter(isAddonFinding);
