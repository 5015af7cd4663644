export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 record", "1,619 records". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
