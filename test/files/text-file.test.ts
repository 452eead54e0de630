import { asUtf8, readText } from '../../src/files/text-file';
import { scratchFile } from '../support/scratch';

const TEXT = 'caf\xe9 \u{1f600} \ufffd\r\n';
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', utf16(TEXT)],
  ['big-endian UTF-16', utf16(TEXT).swap16()],
])('%s is read, with a replacement character that it really holds', (_, bytes) => {
  expect(readText(scratchFile('a', bytes))).toBe(TEXT);
});

test.each([
  ['a Windows code page', Buffer.from('caf\xe9 au lait', 'latin1')],
  ['UTF-8 that ends within a character', Buffer.from('caf\xe9').subarray(0, -1)],
  ['UTF-16 that ends within a character', utf16('ab').subarray(0, -1)],
  ['UTF-16 with half a surrogate pair', utf16('a\ud83db')],
  ['UTF-32', utf16('\0a\0')],
])('%s is refused', (_, bytes) => {
  expect(() => readText(scratchFile('a', bytes))).toThrow('a: this is not UTF-8 text');
});

test('a file that is copied keeps its bytes, unless they are UTF-16', () => {
  const marked = Buffer.from(`\ufeff${TEXT}`);
  expect(asUtf8(marked, 'a')).toBe(marked);
  expect(asUtf8(utf16(TEXT), 'a')).toEqual(Buffer.from(TEXT));
});
