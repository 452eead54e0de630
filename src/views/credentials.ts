import { posix } from 'node:path';
import { InputError } from '../files/input-error';
import { isList, type SourcedObject } from '../files/object-reader';
import { objectsInPayload } from '../inputs/addons/config-map-folder';
import { payloadSource } from '../inputs/addons/payload-parts';
import { describeObject, type Manifest } from '../manifests/manifest';
import { ByContent } from '../support/by-content';
import {
  credentialsIn,
  isCredentialValue,
  isPlainWords,
  isStandIn,
  kindOfName,
  type Reading,
  SHORTEST_TEXT,
  spellsName,
  TO_BE_REPLACED,
} from '../support/credentials';
import { childField, type Step, textAt } from '../support/fields';
import { isObject, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';

export const SECRET_VALUE = "a Secret's value";
const NAMED_VALUE = 'a password or token';

/** A credential in an object. */
export interface Credential {
  readonly field: string;
  /** What a message calls it, such as `a private key`. */
  readonly what: string;
  /** Where it stands within the field's text, if that has several lines or objects. */
  readonly place?: string;
  /** The object in that text that has it. */
  readonly held?: JsonObject;
}

type InText = Omit<Credential, 'field'>;

const NONE: readonly InText[] = [];
const MANIFEST_KIND = /\bkind["']?\s{0,20}:\s{0,20}["']?[A-Z]/;
const SECRET_KIND = /\bkind["']?\s{0,20}:\s{0,20}["']?Secret\b/;
const FIRST_ENTRY = /\b(?:data|stringData)["']?:[\s{]{1,80}["']?[\w.-]{1,253}["']?: {0,20}["']?([^\s"']{1,256})/;
const PUBLIC =
  /-----BEGIN (CERTIFICATE(?: REQUEST)?|(?:RSA |PGP )?PUBLIC KEY(?: BLOCK)?|X509 CRL)-----[\w+/=\s]*-----END \1-----|^(?:\S+ )?(?:ssh-(?:rsa|ed25519)|ecdsa-sha2-\w+) AAAA.*/gm;
/** Below these keys is ciphertext or an operator's documentation, where a name says nothing of a value. */
const NO_SETTINGS = new Set(['encryptedData', 'sops', 'customresourcedefinitions']);
/** The maps in which a chart says which key of a Secret holds what. */
const KEY_NAMES = /^existing\w*Secret|(secretKeys|keyMapping|keyNames|secretRef)$/i;
const LABELS = /(labels|selector)$/i;
/** A variable, a template, ciphertext, or a place in 1Password or another store that `vals` reads. */
const FILLED_IN = /^(\$[{(A-Z_]|\{\{|ENC\[|(op|ref\+\w+):\/\/)/;
/** A line of YAML that is empty, or has a key with at most a variable, a switch or a count. */
const WITHOUT_TEXT = /^((- )?[\w./-]+:( +(["']?\$\{\w+\}["']?|true|false|\d{1,2}))?)?$/;
/** What stands beside a password that is filled in later. */
const LOGIN_KEYS = /(^|[-_.])(user(name)?|host(name)?|port|database|db_?name)$/i;
/** Argo CD takes repositories and clusters only as Secrets, even those that need no login. */
const ARGO_CD_KEYS =
  /^(url|name|type|project|server|config|namespaces|clusterResources|shard|insecure|enable(OCI|Lfs)|username|githubApp(Installation)?ID)$/;
/** Texts within texts are read as manifests down to this depth, and below it as plain text. */
const MOST_NESTED = 4;

/** Finds the credentials in objects. It judges each distinct text once, so a whole fleet should share one. */
export class CredentialFinder {
  private readonly texts = new ByContent<readonly InText[]>();
  private readonly proseTexts = new ByContent<readonly InText[]>();
  /** The objects that an addon's texts were written from. They know their lines, and need no parsing. */
  private readonly sources = new ByContent<readonly SourcedObject[]>();
  private readonly decoded = new ByContent<string>();
  private readonly held = new Set<JsonObject>();
  private nesting = 0;

  public inObject({ json, _source }: Manifest): Credential[] {
    const part = payloadSource.on(_source.construct);
    if (part) this.sources.set(part.value, part.objects);
    return this.inJson(json);
  }

  /** Whether an object was judged as a part of a text. */
  public isHeld(json: JsonObject): boolean {
    return this.held.has(json);
  }

  public inJson(json: unknown, reading: Reading = {}): Credential[] {
    const found: Credential[] = [];
    const steps: Step[] = [];
    const note = (each: InText): void => void found.push({ ...each, field: childField('', ...steps) });

    const visit = (value: unknown, name: string, how: Reading): void => {
      if (typeof value === 'string' || typeof value === 'number') {
        const inText = typeof value === 'string' ? this.inText(value, how) : NONE;
        if (inText.length > 0) inText.forEach(note);
        else if (!how.isProse && isNamedCredential(name, value, steps.at(-2))) note({ what: NAMED_VALUE });
      } else if (Array.isArray(value)) {
        const before = found.length;
        value.forEach((item, index) => below(index, item, '', how));
        // A flag and its value can be two items.
        if (found.length === before && (name === 'args' || name === 'command'))
          visit(value.filter((item) => typeof item !== 'object').join(' '), '', how);
      } else if (isObject(value)) {
        visitObject(value, value.kind === 'CustomResourceDefinition' ? { ...how, isProse: true } : how);
      }
    };
    const below = (step: Step, value: unknown, name: string, how: Reading): void => {
      steps.push(step);
      visit(value, name, how);
      steps.pop();
    };
    const visitObject = (object: JsonObject, how: Reading): void => {
      const isOpenSecret = object.kind === 'Secret' && !isObject(object.sops);
      for (const key in object) {
        const value = object[key];
        for (const each of this.inText(key, how)) found.push({ ...each, field: childField('', ...steps, key) });
        if (isOpenSecret && (key === 'data' || key === 'stringData') && isObject(value)) {
          const settings = settingsIn(object, value);
          for (const entry in value) {
            for (const each of this.inSecretValue(value[entry], key === 'data', how, settings?.test(entry))) {
              found.push({ ...each, field: childField('', ...steps, key, entry) });
            }
          }
          // Its keys are left.
          below(key, Object.fromEntries(Object.keys(value).map((entry) => [entry, null])), '', how);
        } else if (NO_SETTINGS.has(key)) {
          below(key, value, '', { ...how, isProse: true });
        } else {
          below(key, value, nameOf(object, key, steps), how);
        }
      }
    };
    visit(json, '', reading);
    return found;
  }

  public inText(text: string, reading: Reading = {}): readonly InText[] {
    if (text.length < SHORTEST_TEXT) return NONE;
    const known = reading.isProse ? this.proseTexts : this.texts;
    let found = known.get(text);
    if (!found) known.set(text, (found = this.inManifests(text, reading) ?? this.inPlainText(text, reading)));
    return found;
  }

  /** Any value of a Secret counts, unless it is empty, public, a variable, or an addon's Secrets that are so. A setting is judged as text. */
  private inSecretValue(value: unknown, isBase64: boolean, reading: Reading, isSetting = false): readonly InText[] {
    const written = typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? '');
    if (isFilledInLater(written)) return NONE;
    const text = isBase64 ? entryOf(this.decoded, written, () => this.decode(written)) : written;
    const objects = this.objectsIn(text);
    if (isSetting || hasOnlyVariables(text) || objects?.every(({ json }) => json.kind === 'Secret'))
      return this.inText(text, reading);
    const isEmpty = /^(\{\}|\$\{\w+\})?$/.test(text.replace(PUBLIC, '').trim());
    return isEmpty ? NONE : [{ what: SECRET_VALUE }];
  }

  /** What is not base64 is taken as it stands. */
  private decode(written: string): string {
    const text = Buffer.from(written, 'base64').toString() || written;
    const objects = this.sources.get(written);
    if (objects) this.sources.set(text, objects);
    return text;
  }

  private objectsIn(text: string): readonly SourcedObject[] | undefined {
    const known = this.sources.get(text);
    if (known) return known;
    if (this.nesting >= MOST_NESTED || !MANIFEST_KIND.test(text)) return undefined;
    try {
      const objects = objectsInPayload(text, 'its text').flatMap(({ json, originOf }) =>
        (isList(json) ? (json.items ?? []) : [json]).map((item) => ({ json: isObject(item) ? item : {}, originOf })),
      );
      if (objects.length === 0 || !objects.every(({ json }) => typeof json.kind === 'string')) return undefined;
      this.sources.set(text, objects);
      return objects;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  private inManifests(text: string, reading: Reading): InText[] | undefined {
    const objects = this.objectsIn(text);
    if (!objects) return undefined;
    this.nesting++;
    const found = objects.flatMap(({ json, originOf }) => {
      this.held.add(json);
      const [kind, name, namespace] = ['kind', 'metadata.name', 'metadata.namespace'].map((at) => textAt(json, at));
      const subject = describeObject({ kind: kind ?? '', name: name ?? '', namespace }).trim();
      // A line costs a search of the file, so one credential speaks for an object.
      const all = this.inJson(json, reading);
      return [all.find(({ what }) => what === SECRET_VALUE) ?? all[0] ?? []]
        .flat()
        .map(({ field, what }) => ({ what, held: json, place: `${field} of ${subject} (${originOf(field)})` }));
    });
    this.nesting--;
    if (found.length > 0) return found;
    const comments = text.match(/(?<!\S)#.*/g)?.join('\n') ?? '';
    return credentialsIn(comments, reading)
      .slice(0, 1)
      .map(({ what }) => ({ what, place: 'a comment' }));
  }

  private inPlainText(text: string, reading: Reading): readonly InText[] {
    if (!reading.isProse && SECRET_KIND.test(text) && text.split(/^---/m).some(isSecretInScript)) {
      return [{ what: SECRET_VALUE }];
    }
    const [first] = credentialsIn(text, { ...reading, judgeDecoded: (inner, how) => this.inText(inner, how)[0]?.what });
    if (!first) return NONE;
    const line = text.trim().includes('\n') ? text.slice(0, first.start).split('\n').length : undefined;
    return [{ what: first.what, place: line === undefined ? undefined : `line ${line}` }];
  }
}

function isFilledInLater(value: unknown): boolean {
  return typeof value === 'string' && (TO_BE_REPLACED.test(value) || (FILLED_IN.test(value) && isStandIn(value)));
}

/** Whether a text is YAML whose values are variables, beside switches and counts. Any other value may be a secret. */
function hasOnlyVariables(text: string): boolean {
  return text.includes('${') && text.split('\n').every((line) => WITHOUT_TEXT.test(line.trim()));
}

/** The keys of a Secret that hold settings and no credentials. */
function settingsIn(secret: JsonObject, values: JsonObject): RegExp | undefined {
  if (textAt(secret, 'metadata.labels["argocd.argoproj.io/secret-type"]')) return ARGO_CD_KEYS;
  return Object.values(values).some(isFilledInLater) ? LOGIN_KEYS : undefined;
}

/** The name that a value goes by: a variable's or a flag's for its `value`, a file's for its one word, and else its key. */
function nameOf(object: JsonObject, key: string, steps: readonly Step[]): string {
  if (key === 'value' && typeof object.name === 'string') return object.name;
  if (key === 'content' && typeof object.path === 'string' && !object.encoding) {
    const isOneWord = typeof object.content === 'string' && /^[^\s:]+\s*$/.test(object.content);
    if (isOneWord) return posix.basename(object.path, '.txt');
  }
  // The keys of an EncryptionConfiguration.
  return key === 'secret' && steps.at(-2) === 'keys' ? 'password' : key;
}

function isNamedCredential(name: string, value: string | number, parent: Step = ''): boolean {
  const kind = kindOfName(name);
  if (kind === 'other') return false;
  const text = String(value).trim();
  // Several lines are a file, such as PAM's `common-password`.
  if (!isCredentialValue(kind, text) || text.includes('\n') || spellsName(name, text)) return false;
  const holdsNames = KEY_NAMES.test(String(parent)) || (kind === 'token' && LABELS.test(String(parent)));
  return !(holdsNames && isPlainWords(text));
}

/** A script or a template around a Secret is not YAML. */
function isSecretInScript(text: string): boolean {
  const [, value] = (SECRET_KIND.test(text) && FIRST_ENTRY.exec(text)) || [];
  return value !== undefined && !isStandIn(value);
}

/** A credential as a message names it: `a private key, in line 3`. */
export function describeCredential({ what, place }: InText): string {
  return place ? `${what}, in ${place}` : what;
}
