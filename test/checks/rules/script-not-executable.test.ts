import { NodeFile } from '../../../src';
import { errorsOf, hosts, newStack } from '../../support/stack';

function rulesFor(commands: string[], ...others: NodeFile[]): string[] {
  const stack = newStack();
  const files = [NodeFile.fromText('/opt/a.sh', '#!/bin/sh\ntrue\n'), ...others];
  stack.addWorkerPool('general', { hosts: hosts(21), files, preKubeadmCommands: commands });
  return errorsOf(stack).map(({ rule }) => rule);
}

const REFUSED = ['script-not-executable'];

test.each([
  '/opt/a.sh',
  '"/opt/a.sh" --force >/var/log/a 2>&1',
  'swapoff -a && MODE="a b" /opt/a.sh',
  'true\nsudo -E /opt/a.sh',
  'if ! timeout 30 /opt/a.sh; then exit 1; fi',
  'cd /opt; ./a.sh',
  "bash -ec '/opt/a.sh now'",
  'disk=$(/opt/a.sh)',
  'chmod +x /opt/b.sh; /opt/a.sh',
  '/opt/a.sh; chmod +x /opt/a.sh',
])('%j runs the file', (command) => expect(rulesFor([command])).toEqual(REFUSED));

test.each([
  'sh /opt/a.sh',
  '. /opt/a.sh',
  'bash \\\n  /opt/a.sh',
  '/opt/a.sh.new',
  'chmod +x /opt/a.sh && /opt/a.sh',
  'chmod -R 755 /opt; /opt/a.sh',
  'chmod u+x /opt/*.sh; /opt/a.sh',
  'find /opt -type f | xargs chmod +x; /opt/a.sh',
  'echo "later; /opt/a.sh" # then; /opt/a.sh',
  'cat >/etc/list <<EOF\n/opt/a.sh\nEOF',
  'cp $(which true) /opt/a.sh',
  'FILES=(\n/opt/a.sh\n)',
  'command -v /opt/a.sh',
  'date >| /opt/a.sh',
])('%j does not, or makes it executable first', (command) => expect(rulesFor([command])).toEqual([]));

test('a script counts once a command runs it, and may also be what sets the mode', () => {
  const script = (text: string) => NodeFile.fromText('/opt/b.sh', `#!/bin/bash\n${text}\n`, { permissions: '0700' });
  expect(rulesFor(['/opt/b.sh'], script('/opt/a.sh "${#1}"'))).toEqual(REFUSED);
  expect(rulesFor([], script('/opt/a.sh'))).toEqual([]);
  expect(rulesFor(['/opt/b.sh', '/opt/a.sh'], script('chmod +x /opt/a.sh; /opt/b.sh'))).toEqual([]);
});

test('a systemd unit runs its commands by their paths', () => {
  const unit = (line: string) => NodeFile.fromText('/etc/systemd/system/a.service', `[Service]\nExecStart=${line}\n`);
  expect(rulesFor([], unit('/opt/a.sh'))).toEqual(REFUSED);
  expect(rulesFor([], unit('/bin/sh /opt/a.sh'))).toEqual([]);
});
