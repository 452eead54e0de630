import { isCredentialValue, isPlainWords, isStandIn, kindOfName, NAME_ENDS, spellsName } from './names';

/** One way in which a credential stands in a text. */
export interface Form {
  /** What a message calls it. */
  readonly what: string;
  /** Group 1 is what comes before the value, and group 2 is the value. It reads ahead by a bounded length only. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string, match: RegExpMatchArray, text: string) => boolean;
  /** Whether the value shows what it is, so that it counts in prose too. */
  readonly isEvident?: boolean;
}

/** The prefixes that issuers give to their tokens. */
const ISSUED = [
  String.raw`(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt)-|xox[abprs]-|nvapi-|dckr_pat_|tskey-|hv[sb]\.|AGE-SECRET-KEY-1|sk-(?:ant|proj)-|sk_live_|sha256~)(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`,
  String.raw`(?:hf_|npm_|sk-)[A-Za-z\d]{30,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b`,
  String.raw`AIza[\w-]{35}`,
  String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]*`,
  String.raw`hooks\.slack\.com/services/T\w+/B\w+/\w{16,}`,
].join('|');

/** A quoted value, also as a JSON string spells it, or one word. */
const VALUE = String.raw`"[^"\n]{0,256}"|'[^'\n]{0,256}'|\\"[^"\n]{0,256}\\"|(?:[^\s"'\\]|\\[^nr"\s]){1,256}`;
const PROSE = /^(an?|and|are|as|can|flag|for|from|if|in|is|must|not|of|option|or|that|the|to|was|when|will|with)\W?$/i;
/** An expression in a script, or YAML's syntax. */
const CODE = /^[-[{(|>&*!=#]|^[a-z_][\w.]*[([]|^(self|this|args|config|os|process|var|settings|opts|options)\./i;

function unquoted(value: string): string {
  return /^\\?["']/.test(value) ? value.replace(/^\\?["']|\\?["']$/g, '') : value;
}

function isPassword(value: string): boolean {
  return !PROSE.test(value) && !value.startsWith('-') && isCredentialValue('password', unquoted(value));
}

function isLogin(value: string): boolean {
  const [, password] = /^[^:]+:(.+)$/.exec(unquoted(value)) ?? [];
  return password !== undefined && !/^\d+:\d+$/.test(value) && !isStandIn(password) && !isStandIn(unquoted(value));
}

/** What comes before the `@` of a URL. A token can stand in the place of the user. */
function isUrlLogin(login: string): boolean {
  const [, user, password = ''] = /^([^:]*)(?::(.*))?$/.exec(login) ?? [];
  if (/[/?#[,]/.test(user) || /^\d+[/?#,]/.test(password)) return false;
  if (password !== '') return !isStandIn(password);
  return !isStandIn(user) && !/@|%40/.test(user) && user.length >= (/\d/.test(user) ? 16 : 24);
}

/** `password: x`, `TOKEN=x` or `--api-key x`, but not a sentence or a line of code that has such a word. */
function isSetting(written: string, { 0: whole, 1: before, index = 0 }: RegExpMatchArray, text: string): boolean {
  const [, end, separator] = /^([\w-]+)(.*)$/.exec(before) ?? [];
  const above = text.slice(Math.max(0, index - 60), index);
  const lead = above.replace(/[\w.-]*$/, '');
  const name = above.slice(lead.length) + end;
  // A variable that is read, or the file of users.
  if (/\$\{?$/.test(lead) || (lead.endsWith('/') && name === 'passwd')) return false;
  const isQuoted = written !== unquoted(written);
  const value = isQuoted ? unquoted(written) : written.replace(/[,;)]+$|&\w+=.*/, '');
  // A connection string, where `PWD` is not the shell's folder.
  const kind = /^pwd$/i.test(name) && lead.endsWith(';') ? 'password' : kindOfName(name);
  if (!isCredentialValue(kind, value) || spellsName(name, value)) return false;
  // A label, such as `example.com/token=ci-runner`, which can be one of a list.
  if (kind === 'token' && /(^|[\s"'=,])[\w.-]+\.[a-z]+\/$/.test(lead) && isPlainWords(value.split(',')[0]))
    return false;
  // A script that passes a variable on.
  if (value === name && !isQuoted && separator.includes('=')) return false;
  if (separator === '=') return isQuoted || !CODE.test(value) || /^[!*#].*\w/.test(value);
  if (!isQuoted && (CODE.test(value) || PROSE.test(value))) return false;
  if (!/[:=]/.test(separator))
    return /^--\w|^(auth_pass|requirepass|masterauth|bindpw|rootpw|aws_secret_access_key|aws_session_token)$/.test(
      name,
    );
  if (isQuoted || (value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && separator !== ':')) return true;
  const isYamlKey = separator === ': ' && /^[a-z]/.test(name) && /(^|\n)[ \t]*$/.test(lead);
  if (isYamlKey && kind === 'password') return true;
  const rest = text.slice(index + whole.length, index + whole.length + 40);
  return separator !== ':' && /^(["']|\\[nr"]|[ \t]*([\r\n#}]|$))/.test(rest);
}

/** The word after something that a command takes a password with. */
function after(start: string, accepts = isPassword): Form {
  return { what: 'a password in a command', pattern: new RegExp(`(${start})(${VALUE})`, 'g'), accepts };
}

export const FORMS: readonly Form[] = [
  {
    what: 'a private key',
    // To its last line, or as far as it goes where a message has cut it short.
    pattern:
      /()(-{0,5}BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?=(?:\s|\\+[nr]|--){0,80}[\w+/]{3})[\w+/=\s\\:,-]*?(?:-----END [A-Z\d ]{0,40}-----|(?![\w+/=\s\\:,-]))|PuTTY-User-Key-File-\d:[^]*)/gi,
    isEvident: true,
  },
  { what: 'an access token', pattern: new RegExp(String.raw`((?<![A-Za-z\d])|\\n)(${ISSUED})`, 'g'), isEvident: true },
  { what: 'a password hash', pattern: /()(\$(?:[156y]|2[aby]|apr1)\$[\w./=$]{20,})/g, isEvident: true },
  {
    what: 'a login in a URL',
    // A file's path has one slash for the two, and a construct's path has hyphens.
    pattern: /([a-z\d]:(?:\/\/?|----))([^\s"<>@]{1,512}(?:@[^\s"<>@/]{1,128}(?=@)){0,3})(?=@(?!sha\d+:)[\w[$])/gi,
    accepts: isUrlLogin,
  },
  {
    what: 'a login in a URL',
    // Without a scheme, only a port or the name of the setting tells it from `oidc:alice@example.com`.
    pattern:
      /(proxy=["']?(?=[^\s/]{1,256}@)|(?<![^\s"'=])(?=[^\s/]{1,256}@(?:[\w.-]{1,256}(?<!@sha\d+):\d{2,5}\b|tcp\()))([\w.-]{1,64}:[^\s"/]{1,256})(?=@)/gi,
    accepts: isLogin,
  },
  {
    what: 'a password or token',
    pattern: new RegExp(String.raw`((?:${NAME_ENDS})(?:\\?["'])?(?:[ \t]{0,20}[:=][ \t]{0,20}| ))(${VALUE})`, 'gi'),
    accepts: isSetting,
  },
  {
    what: 'a password or token',
    pattern:
      /(authorization\\?["']?[:=] ?\\?["']?(?:basic|token) |\bbearer (?=[\w.~+/=-]{0,64}[\d_-]))([\w.~+/=-]{8,})/gi,
    accepts: (value) => !/^[a-z]+-[a-z]+\.?$/i.test(value),
  },
  {
    what: 'a password or token',
    pattern:
      /(<password>|\bpassword: [|>]-?\r?\n {1,80}|[?&](?:sig|x-amz-signature)=(?=[\w%]{20}))([^\s<&"']{1,256})/gi,
    accepts: (value) => !isStandIn(value),
  },
  after(String.raw`\b(?:curl|wget)\b[^\n|;]{0,200}? (?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])`, isLogin),
  after(String.raw`(?:--(?:src-|dest-)?creds|\bctr\b[^\n|;]{0,200}? (?:-u|--user))[ =]`, isLogin),
  after(String.raw`\b(?:sshpass|(?:docker|podman|nerdctl|skopeo|crane|oras|registry|oc) login\b[^\n|;&]{0,200}?) -p ?`),
  after(String.raw`\b(?:mysql\w{0,5}|mariadb) (?:[^\n|;&]{0,200}? )?-p`),
  after(String.raw`\b(?:ipmitool\b[^\n|;&]{0,200}? -P|redis-cli\b[^\n|;&]{0,200}? -a|(?:pro|ua) attach) `),
  after(
    String.raw`\b(?:user(?:add|mod)\b[^\n|;&]{0,200}? -p|ldap\w{3,6}\b[^\n|;&]{0,200}? -w|htpasswd -\w{0,4}b\w{0,4} \S{1,256} \S{1,64}) `,
  ),
  after(String.raw`\biscsiadm\b[^\n|;&]{0,200}?\.password(?:_in)? (?:-v|--value)[ =]`),
  after(String.raw`\bcreate secret\b[^\n|;&]{0,200}? --from-literal[ =][\w.-]{0,60}(?<!user|name)=`),
  after(String.raw`\bmachine \S{1,256}\s{1,20}login \S{1,256}\s{1,20}password `),
  after(String.raw`\becho (?:-n )?(?=[^\n|]{1,256}\| ?(?:sudo )?chpasswd)`, isLogin),
  after(
    String.raw`\becho (?:-n )?(?=[^\n|]{1,256}\|[^\n|]{0,200}(?:--password-stdin|passwd --stdin|sudo -S|realm join|kinit\b))`,
  ),
];
