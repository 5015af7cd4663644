import type { CalendarDate } from "@/lib/domain/calendar";

// Prisma carries a date column as an instant at midnight UTC.

export function toDateColumn(date: CalendarDate): Date {
  return new Date(`${date}T00:00:00Z`);
}

export function fromDateColumn(column: Date): CalendarDate {
  return column.toISOString().slice(0, 10);
}
