const object = (name: string, body = 'data: { a: b }') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${body}\n`;
const json = (name: string, data: object = { a: 'b' }, indent?: number | string) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data }, null, indent);
const body = (text: string) => object('one', text);
const [one, two, MARK] = [object('one'), object('two'), '\ufeff'];
const utf16 = (text: string) => Buffer.from(MARK + text.replaceAll('\n', '\r\n'), 'utf16le');
const BOTH = [{ a: 'b' }, { a: 'b' }];
const ANCHORS = 'x: &x { a: x, b: x, 80: x }\nz: &z { a: z, c: z }\n';

/** Files that kubectl reads, with the `data` of each object in them. A conformance test holds kubectl to this table. */
export const READ_BY_KUBECTL: [name: string, file: string | Buffer, data: unknown[]][] = [
  ['a mark in each joined file', `${MARK}${one}---\n${MARK}${two}`, BOTH],
  ['the same with CRLF', `${MARK}${one}--- # two\n${MARK}${two}`.replaceAll('\n', '\r\n'), BOTH],
  ['joined files that start with a separator', `${MARK}---\n${one}---\n${MARK}---\n${two}`, BOTH],
  ['joined files that start with a comment', `${one}---\n${MARK}# note\n${two}`, BOTH],
  ['a mark within a value', body(`data: { a: "b${MARK}" }`), [{ a: `b${MARK}` }]],
  ['UTF-16', utf16(`${one}---\n${two}`), BOTH],
  ['big-endian UTF-16', utf16(`${one}---\n${two}`).swap16(), BOTH],
  ['empty documents and an end marker', `---\n# note\n---\n${one}...\n---\n${two}---\n`, BOTH],
  ['JSON objects on their own lines', `${json('one')}\n${json('two')}\n`, BOTH],
  ['JSON objects with nothing between', json('one') + json('two'), BOTH],
  ['JSON objects with tabs, in UTF-16', utf16(`\n${json('one', undefined, '\t')}\n${json('two', undefined, 2)}`), BOTH],
  ['JSON with braces in its text', json('one', { a: '}{"\\' }) + json('two'), [{ a: '}{"\\' }, { a: 'b' }]],
  ['JSON with escapes', json('one').replace('"b"', '"\\ud83d\\ude00\\/"'), [{ a: '\u{1f600}/' }]],
  ['JSON objects between separators', `${json('one')}\n---\n${json('two')}\n`, BOTH],
  ['JSON and then YAML', `${json('one')}\n---\n${two}`, BOTH],
  ['YAML in braces', "{apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {a: '}}{'}}", [{ a: '}}{' }]],
  ['a key below a merge key', body(`${ANCHORS}data: { <<: *z, a: own }`), [{ a: 'own', c: 'z' }]],
  ['a key above a merge key', body(`${ANCHORS}data:\n  a: own\n  d:\n  <<: *z`), [{ a: 'z', c: 'z', d: null }]],
  ['a number as a key', body(`${ANCHORS}data: { <<: *x, 80: own, <<: *z }`), [{ a: 'z', b: 'x', c: 'z', 80: 'own' }]],
  ['two merge keys', body(`${ANCHORS}data:\n  <<: *x\n  <<: *z`), [{ a: 'z', b: 'x', c: 'z', 80: 'x' }]],
  ['a list to merge', body(`${ANCHORS}data:\n  c: own\n  <<: [*x, *z]`), [{ a: 'x', b: 'x', c: 'z', 80: 'x' }]],
  ['a merge within a merge', body(`${ANCHORS}w: &w { a: w, <<: *z }\ndata: { c: own, <<: *w }`), [{ a: 'z', c: 'z' }]],
  ['a merge in a list', body(`${ANCHORS}data:\n- a: own\n  <<: *z\n- [<<, a]`), [[{ a: 'z', c: 'z' }, ['<<', 'a']]]],
  ['a quoted <<', body('data: { a: b, "<<": { a: c } }'), [{ a: 'b', '<<': { a: 'c' } }]],
  ['under-indented lines', body("data:\n  a: 'one\ntwo'\n  b: [1,\n2,\n]"), [{ a: 'one two', b: [1, 2] }]],
  ['tabs after a colon and a value', body('data:\n  a:\tb\t\n  c: d\t# note'), [{ a: 'b', c: 'd' }]],
  [
    'keys that are no text',
    body('data: { yes: a, 0x10: b, 1.5: c, 010: d }'),
    [{ true: 'a', 16: 'b', 1.5: 'c', 8: 'd' }],
  ],
  [
    'plain scalars',
    body('data: [y, Off, ~, 0777, 0o17, 1_000, 1e3, 1:20, 2024-01-01, 1.2.3, 08, =, 1., 0b11]'),
    [[true, false, null, 511, 15, 1000, 1000, '1:20', '2024-01-01', '1.2.3', 8, '=', 1, 3]],
  ],
  [
    'tags',
    body(
      'data: [!!str 1, !!int "2", !!float 3, !!binary YQ==, !own 4, !own [b], !own { c: d }, !!timestamp 2024-01-01]',
    ),
    [['1', 2, 3, 'a', '4', ['b'], { c: 'd' }, '2024-01-01']],
  ],
  ['a block of text with CRLF', body('data:\n  a: |\n    b\n    c').replaceAll('\n', '\r\n'), [{ a: 'b\nc\n' }]],
  ['a block of text with no last line end', body('data:\n  a: |\n    b').trimEnd(), [{ a: 'b\n' }]],
];

/** Files from which kubectl does not get what they say, with our message. */
export const LOST_BY_KUBECTL: [name: string, file: string, message: string][] = [
  ['a mark before a separator', `${one}${MARK}---\n${two}`, ':6: this line starts with a byte order mark'],
  ['files joined with marks alone', `${MARK}${one}${MARK}${two}`, ':6: this line starts with a byte order mark'],
  ['files joined with nothing', one + two, ':6: not valid YAML: a duplicate key'],
  ['a JSON stream that is cut short', `${json('one')}\n${json('two').slice(0, -3)}`, ':3: not valid YAML'],
  ['a conflict', `${one}<<<<<<< HEAD\n=======\n---\n${two}>>>>>>> topic\n`, ':6: the file holds an unresolved merge'],
];
