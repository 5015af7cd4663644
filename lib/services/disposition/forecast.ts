import type { Forecast, ForecastQuery } from "@/lib/contract/disposition";
import { forecastPeriods } from "@/lib/domain/forecast-periods";
import { countOf, jsonRows } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { matching } from "@/lib/services/records/record-filter";
import { HELD, WITH_NAMES } from "@/lib/services/records/record-sql";
import { read } from "@/lib/services/scope";
import { GROUP_COLUMNS } from "./console";

type Cell = Forecast["periods"][number]["groups"][number] & { period: number };

export function forecastDisposition(actor: Actor, { by, groupBy, ...filter }: ForecastQuery): Promise<Forecast> {
  return read(actor, "records.admin", async (scope) => {
    const periods = forecastPeriods(scope.today, by);
    const starts = periods.flatMap(({ dueFrom }) => dueFrom ?? []);
    const { from, countFrom, where } = matching(scope, filter, { status: "published" });
    const cells = await jsonRows<Cell>(
      scope.tx,
      Prisma.sql`SELECT ${GROUP_COLUMNS[groupBy]}, width_bucket(s.retention_until + 1, ${starts}::date[]) AS period,
          count(*) AS count, count(*) FILTER (WHERE ${HELD}) AS held
        FROM ${from} ${WITH_NAMES} WHERE ${where} AND s.retention_until IS NOT NULL GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1`,
    );
    return {
      periods: periods.map((period, index) => {
        const groups = cells.filter((cell) => cell.period === index);
        const sum = (field: "count" | "held"): number => groups.reduce((total, group) => total + group[field], 0);
        return { ...period, count: sum("count"), held: sum("held"), groups };
      }),
      undated: await countOf(
        scope.tx,
        Prisma.sql`SELECT FROM ${countFrom} WHERE ${where} AND s.retention_until IS NULL`,
      ),
    };
  });
}
