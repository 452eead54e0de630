import { Inventory } from '../../src';
import { scratchFile } from '../support/scratch';
import { errorsOf, hosts, newStack, objectsOf } from '../support/stack';

const FILE = `[same]
192.0.2.[21:22] ansible_user=ops ansible_port=2222 ansible_password=hunter2
[mixed]
192.0.2.31 ansible_user=ops ansible_password=hunter2
192.0.2.32 ansible_user=root
[templated]
192.0.2.41 ansible_user="{{ lookup('env', 'USER') }}"
`;

function withPool(group: string, user?: string) {
  const listed = Inventory.fromFile(scratchFile('hosts.ini', FILE)).group(group);
  const stack = newStack({ ssh: {}, controlPlane: { hosts: hosts(11, 12, 13), ssh: { user: 'root' } } });
  return { stack, login: stack.addWorkerPool('a', { hosts: listed, ssh: { user } }).inventory.toJson().spec.sshConfig };
}

test("a pool takes its file's login, and nothing else of the file", () => {
  const { stack, login } = withPool('same');
  expect(login).toMatchObject({ user: 'ops', port: 2222 });
  expect(JSON.stringify(objectsOf(stack))).not.toContain('hunter2');
});

test('hosts that disagree are named with their lines, unless the program settles it', () => {
  expect(errorsOf(withPool('mixed').stack)).toMatchObject([
    { rule: 'ssh-login', message: expect.stringMatching(/192.0.2.31 \(.*ini:4\).*192.0.2.32 \(.*ini:5\)/) },
  ]);
  expect(errorsOf(withPool('mixed', 'ops').stack)).toEqual([]);
});

test('a templated user is an error only where it would be used', () => {
  expect(() => withPool('templated')).toThrow(/^prod: .*hosts.ini:7: ansible_user is a Jinja template/);
  expect(withPool('templated', 'ops').login.user).toBe('ops');
});
