/** Work that belongs to every tick and leaves no run behind. */
export async function everyMinute(): Promise<void> {}
