import { Hosts } from '../../../src';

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
