import { JsonPatch } from 'cdk8s';
import { NodeFile } from '../../src';
import { verdicts } from '../support/plan';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

test.each(['\x1b[31ma\n', 'a\fb', 'a\u2028b', 'a\x85b', 'a\x7f', 'a\rb', ' a\nb\n', '  a\n  b\n', '  \na\n', '\r\n a'])(
  '%j would be damaged as it is, and is written in base64',
  (text) => {
    for (const options of [{}, { expandPlaceholders: true }]) {
      const { content, encoding } = NodeFile.fromText('/a', text, options)._model;
      expect([encoding, Buffer.from(content ?? '', 'base64').toString()]).toEqual(['base64', text]);
    }
  },
);

test.each(['a', 'a\n\n\n', 'a\r\n b\r\n', '\n\na\n  b\n', '\ta\n', 'é 😀\n', ''])(
  '%j keeps its spec, and so its template keeps its name',
  (text) => expect(NodeFile.fromText('/a', text)._model).toEqual({ path: '/a', content: text }),
);

test('a text with placeholders cannot be encoded, so its damage is an error', () => {
  const files = [NodeFile.fromText('/a', '  id: {{ .ProviderID }}\n', { expandPlaceholders: true })];
  expect(errorsOf(newStack({ files })).map(({ rule }) => rule)).toEqual(['damaged-file']);
});

test('the step from a tree with the plain text replaces only the machines that get the file', () => {
  const text = '  retries: 3\n';
  const objects = (plain: boolean) => {
    const stack = newStack();
    const pool = stack.addWorkerPool('general', { hosts: hosts(21), files: [NodeFile.fromText('/etc/a', text)] });
    const entry = { path: '/etc/a', content: text };
    if (plain) pool.bootstrapTemplate.addJsonPatch(JsonPatch.replace('/spec/template/spec/files/0', entry));
    return objectsOf(stack);
  };
  // The last release gave the template this name, so the patch keeps a running pool as it is.
  expect(objects(true).find(({ kind }) => kind === 'KubeadmConfigTemplate').metadata.name).toBe(
    'prod-general-4dad9060',
  );
  expect(verdicts(objects(true), objects(false))).toEqual(['rollout general host-file']);
});
