export function parseHttpUrl(url: string): URL | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed : undefined;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A URL as it may be shown or released. A signature or a token would be in the parts that this drops. */
export function publicUrl(url: string): string {
  const parsed = parseHttpUrl(url);
  return parsed ? parsed.origin + parsed.pathname : url.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");
}

export function fileNameOf(url: string): string {
  const parsed = parseHttpUrl(url);
  return decoded(parsed?.pathname.split("/").findLast(Boolean) ?? parsed?.hostname ?? url).normalize();
}

/**
 * Whether `url` names the same resource as one of `forbidden`, however either is spelt. More query
 * parameters do not make it another resource; other values for a forbidden URL's own parameters do.
 */
export function isForbidden(url: string, forbidden: readonly string[]): boolean {
  const candidate = parseHttpUrl(url);
  if (!candidate) return false;
  return forbidden.some((other) => {
    const parsed = parseHttpUrl(other);
    return (
      parsed !== undefined &&
      resourceOf(parsed) === resourceOf(candidate) &&
      [...parsed.searchParams].every(([key, value]) => candidate.searchParams.getAll(key).includes(value))
    );
  });
}

function resourceOf(url: URL): string {
  const path = decoded(url.pathname).replace(/\/+/g, "/").replace(/\/$/, "");
  return `${url.hostname.replace(/\.$/, "")}:${url.port}${path}`;
}
