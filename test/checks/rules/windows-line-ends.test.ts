import { join } from 'node:path';
import { JsonPatch } from 'cdk8s';
import {
  Checks,
  core_v1,
  DeviceClass,
  DeviceSelector,
  NodeFile,
  type PreprovisionedClusterStack,
  ResourceClaimTemplate,
  type WorkerPoolOptions,
} from '../../../src';
import { findingsIn } from '../../support/manifests';
import { scratchFile, scratchFolder } from '../../support/scratch';
import { errorsOf, hosts, newStack, objectsOf } from '../../support/stack';

type Add = (stack: PreprovisionedClusterStack, end: string) => unknown;

const pool = (stack: PreprovisionedClusterStack, options: Partial<WorkerPoolOptions>) =>
  stack.addWorkerPool('general', { hosts: hosts(21), ...options });

function rulesFor(add: Add, end: string): string[] {
  const stack = newStack();
  add(stack, end);
  return errorsOf(stack).map(({ rule }) => rule);
}

test.each<[string, Add]>([
  ['a local file', (stack, end) => pool(stack, { files: [NodeFile.fromFile('/a', scratchFile('a', `a${end}`))] })],
  ['a file in base64', (stack, end) => pool(stack, { files: [NodeFile.fromText('/a', `{{ a }}${end}`)] })],
  ['commands split at LF', (stack, end) => pool(stack, { postKubeadmCommands: `sync${end}true`.split('\n') })],
  ['a revision', (stack, end) => pool(stack, { overrides: { secretName: 'a', revision: `1${end}` } })],
  [
    'a patch',
    (stack, end) =>
      stack.controlPlane.kubeadmControlPlane.addJsonPatch(
        JsonPatch.add('/spec/kubeadmConfigSpec/preKubeadmCommands/-', `sync${end}true`),
      ),
  ],
  [
    'a device selector',
    (stack, end) => {
      const selectors = [DeviceSelector.cel(`true &&${end}true`)];
      const deviceClass = DeviceClass.fromName('gpu.example.com');
      return new ResourceClaimTemplate(stack, 'gpu', { requests: [{ name: 'gpu', deviceClass, selectors }] });
    },
  ],
  [
    "an addon's folder",
    (stack, end) => {
      const folder = scratchFolder({ 'mesh/a': `{apiVersion: v1, kind: Namespace, metadata: {name: a}}${end}` });
      return stack.addAddon('mesh', { configMaps: [join(folder, 'mesh')] });
    },
  ],
  ['a script in a ConfigMap', (stack, end) => new core_v1.ConfigMap(stack, 'a', { data: { a: `#!/bin/sh${end}` } })],
])('CRLF in %s is refused, and LF is not', (_, add) => {
  expect([rulesFor(add, '\r\n'), rulesFor(add, '\n')]).toEqual([['windows-line-ends'], []]);
});

test('a protocol that needs CRLF may have it', () => {
  const add: Add = (stack, end) => new core_v1.ConfigMap(stack, 'a', { data: { a: `HTTP/1.1 503 Busy${end}` } });
  expect(rulesFor(add, '\r\n')).toEqual([]);
});

test('a suppression keeps the bytes, and YAML that already has them passes', () => {
  const stack = newStack();
  const { bootstrapTemplate } = pool(stack, { files: [NodeFile.fromText('/a', 'a\r\n')] });
  Checks.of(stack).suppress('windows-line-ends', 'The hosts have it so.');
  expect(errorsOf(stack)).toEqual([]);
  expect(bootstrapTemplate.toJson().spec.template.spec.files).toEqual([{ path: '/a', content: 'a\r\n' }]);
  expect(findingsIn(objectsOf(stack)).map(({ rule }) => rule)).toEqual(['no-cni']);
});
