/** One of the forms that Kubernetes allows a name to take. */
export interface Syntax {
  readonly pattern: RegExp;
  readonly maxLength: number;
  /** What it may hold, to follow "Use". */
  readonly allowed: string;
}

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const WORD = '[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?';
const ENDS = 'with a letter or digit at each end';

export const DNS_LABEL: Syntax = {
  pattern: new RegExp(`^${LABEL}$`),
  maxLength: 63,
  allowed: `lower-case letters, digits and "-", ${ENDS}`,
};

export const DNS_SUBDOMAIN: Syntax = {
  pattern: new RegExp(`^${SUBDOMAIN}$`),
  maxLength: 253,
  allowed: `lower-case letters, digits, "-" and ".", ${ENDS} and around each dot`,
};

export const PORT_NAME: Syntax = {
  pattern: new RegExp(`^(?=.*[a-z])(?!.*--)${LABEL}$`),
  maxLength: 15,
  allowed: `lower-case letters, digits and single "-", ${ENDS} and at least one letter`,
};

export const PATH_SEGMENT: Syntax = {
  pattern: /^(?!\.\.?$)[^/%]+$/,
  maxLength: Infinity,
  allowed: 'a name without "/" and "%", other than "." and ".."',
};

/** The key of a label or an annotation, or a finalizer. */
export const QUALIFIED_NAME: Syntax = {
  pattern: new RegExp(`^((?=[^/]{1,253}/)${SUBDOMAIN}/)?${WORD}$`),
  maxLength: 317,
  allowed: `up to 63 letters, digits, "-", "_" and ".", ${ENDS}, after an optional lower-case domain and "/"`,
};

export const LABEL_VALUE: Syntax = {
  pattern: new RegExp(`^(${WORD})?$`),
  maxLength: 63,
  allowed: `letters, digits, "-", "_" and ".", ${ENDS}`,
};

export function conforms(text: string, { maxLength, pattern }: Syntax): boolean {
  return text.length <= maxLength && pattern.test(text);
}
