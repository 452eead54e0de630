/** An attribute or capacity, which is written `domain/id`. */
export interface QualifiedName {
  readonly domain: string;
  readonly id: string;
}

/** A driver's name or an attribute's domain. Unlike other DNS names, these may have capitals. */
export function isDomain(text: string): boolean {
  return text.length <= 63 && text.split('.').every((label) => /^[a-z\d]([-a-z\d]*[a-z\d])?$/i.test(label));
}

export const QUALIFIED_NAME_FORM =
  'a domain of up to 63 characters, a slash, and up to 32 letters, digits or underscores, such as gpu.nvidia.com/productName';

/** Reads `domain/id`, or a bare id where a driver's name is there to stand for the domain. */
export function parseQualifiedName(text: string, driver?: string): QualifiedName | undefined {
  const [, domain, id] = /^(?:([^/]+)\/)?([A-Za-z_]\w{0,31})$/.exec(text) ?? [];
  if (id === undefined) return undefined;
  if (domain !== undefined) return isDomain(domain) ? { domain, id } : undefined;
  return driver === undefined ? undefined : { domain: driver, id };
}
