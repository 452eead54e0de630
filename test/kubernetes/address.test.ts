import fc from 'fast-check';
import { IPv4 } from 'ipaddr.js';
import { dottedIpv4 } from '../../src/kubernetes/address';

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
