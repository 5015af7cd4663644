import Bowser from "bowser";

/** "Firefox on Windows", from a User-Agent header. One that names no known browser is shown as it is. */
export function browserName(userAgent: string | null): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent);
  return browser.name && os.name ? `${browser.name} on ${os.name}` : userAgent;
}
