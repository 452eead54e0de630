import { programOf } from '../../src/checks/schema/cel/engine';
import { celValue } from '../../src/checks/schema/cel/values';
import { optional } from '../../src/kubernetes/cel/values';

const text = { type: 'string', maxLength: 32 };
const list = (items: object, more = {}) => ({ type: 'array', maxItems: 8, items, ...more });
const set = list(text, { 'x-kubernetes-list-type': 'set' });
const port = { type: 'object', required: ['name'], properties: { name: text, port: { type: 'integer' } } };
const byName = list(port, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] });
const [http, dns] = [{ name: 'http', port: 80 }, { name: 'dns' }];

/** Each field's schema and value. */
const FIELDS: Record<string, [object, unknown]> = {
  word: [text, 'a/b/c'],
  wide: [text, '\u{1f600}\xe9x\u{1f600}'],
  empty: [text, ''],
  absent: [text, undefined],
  nil: [{ ...text, nullable: true }, null],
  'a-b': [text, 'dash'],
  namespace: [text, 'reserved'],
  count: [{ type: 'integer' }, 3],
  ratio: [{ type: 'number' }, 2],
  either: [{ 'x-kubernetes-int-or-string': true, maxLength: 8 }, '5%'],
  wait: [{ ...text, format: 'duration' }, '90m'],
  days: [{ ...text, format: 'duration' }, '1d'],
  when: [{ ...text, format: 'date-time' }, '2030-01-31T12:00:00+01:00'],
  day: [{ ...text, format: 'date' }, '2030-01-31'],
  blob: [{ ...text, format: 'byte' }, 'YWI='],
  numbers: [list({ type: 'integer' }), [3, 1, 2]],
  none: [list({ type: 'integer' }), []],
  ordered: [list(text), ['west', 'east']],
  zones: [set, ['east', 'west']],
  backup: [set, ['west', 'east']],
  ports: [byName, [http, dns]],
  turned: [byName, [dns, http]],
  labels: [
    { type: 'object', maxProperties: 8, additionalProperties: text },
    { a: 'x', 'b.c': 'y' },
  ],
  inner: [{ type: 'object', properties: { main: port, spare: port } }, { main: http }],
};
const column = (index: number) => Object.fromEntries(Object.entries(FIELDS).map(([name, row]) => [name, row[index]]));
export const CEL_SCHEMA = { type: 'object', properties: column(0) };
export const CEL_VALUE = JSON.parse(JSON.stringify(column(1)));

const lines = (source: string) => source.trim().split('\n');

const HOLD = String.raw`
quantity('200m').add(quantity('100m')).compareTo(quantity('300m')) == 0
quantity('1Gi') == quantity('1024Mi') && !(quantity('1G') == quantity('1Gi'))
quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('0.1').isLessThan(quantity('101m'))
quantity('9007199254740993').isGreaterThan(quantity('9007199254740992'))
quantity('1k').sub(1).add(quantity('1')).asInteger() == 1000 && quantity('64Gi').isInteger()
!quantity('1500m').isInteger() && quantity('1500m').asApproximateFloat() == 1.5
sign(quantity('-1m')) == -1 && sign(quantity('0')) == 0
isQuantity('1e3') && isQuantity('.5') && !isQuantity('1GB') && !isQuantity('1K') && !isQuantity('')
semver('1.2.3').isLessThan(semver('1.10.0')) && semver('1.0.0-rc.1').compareTo(semver('1.0.0')) == -1
semver('1.2.3+a') == semver('1.2.3+b') && semver('v1.02', true) == semver('1.2.0')
[semver('1.2.3').major(), semver('1.2.3').minor(), semver('1.2.3').patch()] == [1, 2, 3]
isSemver('1.0.0') && !isSemver('v1.0') && isSemver('v1.0', true) && !isSemver('1.0-rc', true)
self.zones == self.backup && self.zones == self.ordered && self.ordered != self.zones
self.zones == ['west', 'east'] && ['west', 'east'] != self.zones && self.zones != ['east']
self.zones + ['east', 'north'] == ['north', 'west', 'east'] && size(self.ordered + self.zones) == 4
self.ports == dyn(self.turned) && self.ports[0] == dyn(self.turned[1]) && dyn(self.inner.main) in self.ports
sets.contains(self.zones, ['east']) && !sets.intersects([1], [2]) && sets.equivalent([1, 1], [1])
sets.contains([[1], [2]], [[2]]) && sets.intersects([quantity('1k')], [quantity('1000')])
self.word.split('/', 2) == ['a', 'b/c'] && self.word.split('/', 0) == [] && self.word.split('/', -1).size() == 3
self.wide.split('').size() == 4 && self.wide.split('', 2)[1].size() == 3 && self.empty.split('/') == ['']
self.word.replace('/', '$&') == 'a$&b$&c' && self.word.replace('/', '', 1) == 'ab/c'
self.word.replace('/', '-', -1) == 'a-b-c' && 'ab'.replace('', '-') == '-a-b-' && 'ab'.replace('', '-', 2) == '-a-b'
self.wide.charAt(2) == 'x' && self.wide.substring(1, 3) == 'éx' && self.wide.charAt(4) == ''
self.wide.indexOf('x') == 2 && self.wide.lastIndexOf('😀') == 3 && self.wide.indexOf('😀', 1) == 3
self.word.lastIndexOf('/', 2) == 1 && self.word.indexOf('z') == -1 && self.word.lastIndexOf('') == 5
' A '.trim().lowerAscii() == 'a' && 'é'.upperAscii() == 'é' && self.zones.join('-') == 'east-west'
'%s has %d'.format([self.word, self.count]) == 'a/b/c has 3' && strings.quote('a"') == '"a\\""'
'a1b22'.find('[0-9]+') == '1' && 'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a'.find('b') == ''
'a1b22'.findAll('[0-9]+', 1) == ['1'] && matches(self.word, '^[[:alpha:]]/') && !'a\n'.matches('^a$')
int('-12') == -12 && double('1.5e1') == 15.0 && string(self.count) == '3' && int(2.9) == 2
self.numbers.sum() == 6 && self.numbers.min() == 1 && self.numbers.max() == 3 && self.none.sum() == 0
[1, 2].isSorted() && !self.ordered.isSorted() && [duration('1m'), duration('1s')].min() == duration('1s')
self.numbers.lastIndexOf(2) == 2 && self.ordered.indexOf('east') == 1 && self.numbers.indexOf(9) == -1
self.numbers.first().value() == 3 && self.numbers.last() == optional.of(2) && !self.none.last().hasValue()
self.numbers.all(i, n, self.numbers[i] == n) && self.labels.exists(k, v, k == 'a' && v == 'x')
self.numbers.existsOne(i, n, i == n && n == 1) && self.numbers.all(i, n, self.numbers.exists(j, m, j == i && m == n))
self.numbers.transformList(i, n, i * n) == [0, 1, 4] && self.numbers.transformList(i, n, i > 1, n) == [2]
self.labels.transformMap(k, v, v == 'x', k + v) == {'a': 'ax'} && self.ordered.transformMap(i, z, z)[1] == 'east'
self.labels.transformMapEntry(k, v, {v: k}) == {'x': 'a', 'y': 'b.c'}
self.?absent.orValue('a') == 'a' && self.?count.orValue(0) == 3 && !self.?absent.hasValue()
self.?inner.main.port.orValue(0) == 80 && self.inner.?spare.port.orValue(0) == 0 && self.?inner.?main.hasValue()
has(self.?inner.main) && !has(self.inner.?spare.port) && self.?ports[0].name == optional.of('http')
self.labels[?'b' + '.c'].value() == 'y' && !self.labels[?'z'].hasValue() && !self.numbers[?9].hasValue()
[?self.?absent, 'a', ?self.?word] == ['a', 'a/b/c'] && {?'a': self.?absent, 'b': 'c'} == {'b': 'c'}
self.?absent.or(self.?word).value() == 'a/b/c' && self.?word.orValue(self.absent) == 'a/b/c'
self.?count.optMap(n, n + 1).value() == 4 && !self.?absent.optMap(n, n).hasValue()
!self.?inner.optFlatMap(i, i.?spare).hasValue() && !optional.ofNonZeroValue(self.empty).hasValue()
optional.unwrap([self.?absent, self.?word]).size() == 1 && '.?a[?'.size() == 5
!oldSelf.hasValue() && oldSelf.?count.orValue(0) == 0 && oldSelf.count == optional.none()
!has(self.nil) && !has(self.absent) && has(self.empty) && !self.?nil.hasValue()
self.a__dash__b == 'dash' && self.__namespace__ == 'reserved' && 'b.c' in self.labels && size(self.labels) == 2
type(self.ratio) == double && self.ratio / 4.0 == 0.5 && self.count / 2 == 1 && self.count > 2.5
type(self.either) == string && self.either != 5 && (self.either == 1 || self.either.endsWith('%'))
self.wait == duration('1h30m') && self.wait.getHours() == 1 && self.blob == b'ab'
self.when == timestamp('2030-01-31T11:00:00Z') && self.when - self.day == duration('11h')
self.absent == 'a' || true
ip('2001:db8::1') == ip('2001:DB8:0:0::1') && string(ip('2001:DB8:0:0::1')) == '2001:db8::1'
ip('2001:db8::1') in [ip('192.0.2.1'), ip('2001:db8:0::1')] && ip('2001:db8::1').family() == 6
isIP('192.0.2.1') && !isIP('192.0.2.01') && !isIP('::ffff:192.0.2.1') && !isIP('::ffff:c000:201') && !isIP('fe80::1%a')
ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:db8:0::1') && ip.isCanonical('2001:db8:0:1:1:1:1:1')
ip('::').isUnspecified() && ip('127.1.2.3').isLoopback() && ip('fe80::1').isLinkLocalUnicast()
ip('ff02::1').isLinkLocalMulticast() && !ip('224.0.1.1').isLinkLocalMulticast()
ip('192.0.2.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast() && !ip('ff00::1').isGlobalUnicast()
cidr('192.0.2.0/25').containsIP('192.0.2.9') && !cidr('192.0.2.0/25').containsIP(ip('192.0.2.200'))
cidr('192.0.2.0/24').containsCIDR('192.0.2.128/25') && !cidr('192.0.2.0/25').containsCIDR(cidr('192.0.2.0/24'))
!(cidr('192.0.2.1/24') == cidr('192.0.2.0/24')) && cidr('192.0.2.1/24').masked() == cidr('192.0.2.0/24')
cidr('192.0.2.1/24').ip() == ip('192.0.2.1') && cidr('::/0').prefixLength() == 0 && !cidr('::/0').containsIP('192.0.2.1')
string(cidr('2001:DB8::/32')) == '2001:db8::/32' && !isCIDR('192.0.2.0/33') && !isCIDR('192.0.2.0/08') && !isCIDR('192.0.2.0')
isURL('/path') && !isURL('example.com') && !isURL('https://a:b') && !isURL('') && !isURL('https://a b/')
isURL('mailto:a@example.com') && isURL('example.com:80') && isURL('file:///a') && isURL('https://a:b@example.com')
url('HTTPS://[::1]:80/a').getScheme() == 'https' && url('https://[::1]:80/a').getHostname() == '::1'
url('https://a@example.com:80').getHost() == 'example.com:80' && url('https://example.com').getPort() == ''
url('https://example.com/a b').getEscapedPath() == '/a%20b' && url('mailto:a').getEscapedPath() == ''
url('https://example.com/?a=1&a=b+c&d').getQuery() == {'a': ['1', 'b c'], 'd': ['']}
!format.dns1123Label().validate('1a').hasValue() && format.dns1035Label().validate('1a').hasValue()
!format.dns1123LabelPrefix().validate('a-').hasValue() && format.dns1123Subdomain().validate('a-').hasValue()
!format.named('qualifiedName').value().validate('example.com/A').hasValue()
format.labelValue().validate('a/b').hasValue() && format.uuid().validate('a').hasValue()`;

const BREAK = String.raw`
quantity('201m').add(quantity('100m')).compareTo(quantity('300m')) <= 0
self.zones == ['east', 'north']
self.?absent.orValue('') != ''
self.numbers.all(i, n, n > i)
self.absent == 'a' && false`;

const FAIL = String.raw`
self.absent == 'a'
self.nil == 'a'
self.numbers[3] == 1
self.word.substring(9) == ''
self.word.substring(2, 1) == ''
self.word.split('/', 2)[2] == ''
self.none.min() == 0
self.count / self.none.size() == 0
self.count * 9223372036854775807 > 0
self.either > 0
self.?absent.value() == ''
int(self.empty) == 0
uint(self.empty) == 0u
double(self.word) == 0.0
duration(self.word) > duration('1s')
sign(quantity(self.word)) == 0
quantity('1500m').asInteger() == 1
semver(self.word).major() == 0
ip(self.word).family() == 4
cidr(self.word).prefixLength() == 0
url(self.word).getHost() == ''`;

/** The server accepts each of these, and we must not refuse it. */
const BEYOND_US = String.raw`
!quantity('1000m').isInteger()
isQuantity('Mi')
quantity('700m').asApproximateFloat() > 0.7
quantity('10Ei') == quantity('9Ei')
string(self.ratio * 1000000.0) == '2e+06'
string(self.when).endsWith('+01:00')
self.wait.getMilliseconds() == 5400000
!isURL('https://[zz]/')
self.days == duration('24h')
self.days > duration('1h')
self.absent == '' || format.dns1123Label().validate('A').value().size() == 1
self.absent == '' || !format.uri().validate('/a').hasValue()
self.absent == '' || size(self.ports + self.ports) == 2
'a'.find('[[:alpha:]]') == 'a'
'ab'.findAll('a*') == ['a', '']
'%s'.format([['a']]) == '["a"]'
!isURL('https://example.com/%')`;

/** These hold too, but Kubernetes 1.34 takes their functions in no new CRD. */
export const LATER_CEL_RULES = lines(`
self.numbers.sort() == [1, 2, 3] && self.numbers.reverse() == [2, 1, 3] && self.numbers.slice(1, 2) == [1]
[[1], [2, 1]].flatten().distinct() == [1, 2] && lists.range(3) == [0, 1, 2]
self.ports.sortBy(p, p.name)[0].name == 'dns'`);

/** Rules on `CEL_VALUE`, by what becomes of them. A conformance test holds the API server to this table. */
export const CEL_RULES = { holds: lines(HOLD), breaks: lines(BREAK), fails: lines(FAIL), unchecked: lines(BEYOND_US) };

export function ourOutcome(rule: string): string {
  const result = programOf(rule)?.({ self: celValue(CEL_VALUE, CEL_SCHEMA as any), oldSelf: optional() });
  if (result === undefined) return 'unchecked';
  return typeof result === 'boolean' ? (result ? 'holds' : 'breaks') : 'fails';
}
