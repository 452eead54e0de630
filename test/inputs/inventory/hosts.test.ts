import { Hosts, Inventory } from '../../../src';
import { scratchFile } from '../../support/scratch';
import { errorsOf, newStack } from '../../support/stack';

test('without and within take every spelling of an address for one host, and keep the order', () => {
  const hosts = Hosts.of(['2001:db8::1', 'Node1.example.com', '192.0.2.1', '192.0.2.2']);
  const others = Hosts.of(['node1.example.com.', '2001:DB8:0::1', '192.0.2.9']);
  expect(hosts.without(others).addresses).toEqual(['192.0.2.1', '192.0.2.2']);
  expect(hosts.within(others).addresses).toEqual(['2001:db8::1', 'Node1.example.com']);
  expect(others.within(hosts).addresses).toEqual(['node1.example.com.', '2001:DB8:0::1']);
});

test('between includes both ends and carries over', () => {
  expect(Hosts.between('192.0.2.1', '192.0.2.1').addresses).toEqual(['192.0.2.1']);
  expect(Hosts.between('2001:db8::ffff', '2001:db8::1:0').addresses).toEqual(['2001:db8::ffff', '2001:db8::1:0']);
});

test.each([
  ['192.0.2.9', '192.0.2.1', 'comes before'],
  ['192.0.2.1', '20', 'two full IPv4 addresses'],
  ['192.0.2.010', '192.0.2.020', 'two full IPv4 addresses'],
  ['192.0.2.1', '2001:db8::1', 'two full IPv4 addresses'],
  ['2001:db8::1', '2001:db8::3b9a:ca00', '1000000000 hosts'],
])('between refuses %s to %s', (first, last, message) => {
  expect(() => Hosts.between(first, last)).toThrow(message);
});

describe('plus', () => {
  const listed = (name: string, ...lines: string[]) =>
    Inventory.fromFile(scratchFile(name, ['[a]', ...lines].join('\n'))).group('a');
  const poolOf = (hosts: Hosts) => {
    const stack = newStack({ ssh: {}, controlPlane: { hosts: Hosts.of(['192.0.2.11']), ssh: { user: 'a' } } });
    const { spec } = stack.addWorkerPool('a', { hosts }).inventory.toJson();
    return { spec, errors: errorsOf(stack).map(({ message }) => message) };
  };
  const north = listed('north.ini', '192.0.2.21 ansible_user=ops ansible_port=2222 rack=1');

  test('keeps the order, and lists a host of both once', () => {
    const sum = Hosts.of(['b.example.com', '192.0.2.1']).plus(Hosts.of(['192.0.2.2', 'B.example.com']));
    expect(sum.addresses).toEqual(['b.example.com', '192.0.2.1', '192.0.2.2']);
    expect(() => sum.plus(['192.0.2.3'] as any)).toThrow('plus() takes Hosts');
  });

  test("keeps each host's login and variables, also where a bare address came first", () => {
    const south = listed('south.ini', '192.0.2.22 ansible_user=ops ansible_port=2222 rack=2');
    const sum = Hosts.of(['192.0.2.21']).plus(north).plus(south).plus(south);
    expect(sum.valuesOf('rack')).toEqual(['1', '2']);
    expect(poolOf(sum)).toMatchObject({
      spec: { hosts: [{}, {}], sshConfig: { user: 'ops', port: 2222 } },
      errors: [],
    });
  });

  test.each(['192.0.2.22', '192.0.2.21'])('names both files when %s has another login', (address) => {
    const { errors } = poolOf(north.plus(listed('south.ini', `${address} ansible_user=root ansible_port=2222`)));
    expect(errors).toContainEqual(expect.stringMatching(/disagree on the SSH user.*north\.ini:2.*south\.ini:2/));
  });
});
