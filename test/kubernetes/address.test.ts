import fc from 'fast-check';
import { IPv4 } from 'ipaddr.js';
import { dottedIpv4, isHostName } from '../../src/kubernetes/address';

test('a dotted address has the value that the library gives it', () => {
  const property = fc.property(fc.ipV4(), (text) => {
    expect(dottedIpv4(text)).toBe(Buffer.from(IPv4.parse(text).toByteArray()).readUInt32BE());
  });
  fc.assert(property, { seed: 4, numRuns: 500, examples: [['0.0.0.0'], ['255.255.255.255']] });
});

test.each(['192.0.2', '192.0.2.01', '192.0.2.256', '192.0.2.1.', ' 192.0.2.1', '0xc0.0.2.1', '::ffff:192.0.2.1', ''])(
  '%j is left to the library',
  (text) => expect(dottedIpv4(text)).toBeUndefined(),
);

test.each(['192.0.2.1l', '192.0.2.l', '192.0.2.l0', '192.O.2.1', '192.0.2.1o.', '192.0.21o', '192.0.2.21x', '192.0.2'])(
  '%s is a mistyped address',
  (text) => expect(isHostName(text)).toBe(false),
);

test.each(['192.0.2.21.example.com', '3com-1.example.com', 'node1', '3com', 'node.1a', '192.0.2.io', '1.2.3.lan'])(
  '%s is a name',
  (text) => expect(isHostName(text)).toBe(true),
);
