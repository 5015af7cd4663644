import type { Forecast, ForecastQuery } from "@/lib/contract/disposition";
import { forecastPeriods } from "@/lib/domain/forecast-periods";
import { countOf, FIRST_ID, jsonRows } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { matching } from "@/lib/services/records/record-filter";
import { HELD } from "@/lib/services/records/record-sql";
import { read } from "@/lib/services/scope";
import { GROUP_COLUMNS } from "./console";

type Cell = Forecast["periods"][number]["groups"][number] & { period: number };

const GROUP_IDS = {
  policy: Prisma.sql`s.policy_id`,
  department: Prisma.sql`r.department_id`,
  action: Prisma.sql`NULL`,
};

export function forecastDisposition(actor: Actor, { by, groupBy, ...filter }: ForecastQuery): Promise<Forecast> {
  return read(actor, "records.admin", async (scope) => {
    const periods = forecastPeriods(scope.today, by);
    const starts = periods.flatMap(({ dueFrom }) => dueFrom ?? []);
    const { countFrom, where } = matching(scope, filter, { status: "published" });
    // Counted by id, with the names joined to the counts and not to each record.
    const tally = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`
      SELECT coalesce(${GROUP_IDS[groupBy]}, ${FIRST_ID}::uuid) AS id, ${groupBy === "action" ? Prisma.sql`s.action` : Prisma.sql`''::text`} AS action,
        width_bucket(s.retention_until + 1, ${starts}::date[]) AS period, count(*)
      FROM ${countFrom} WHERE ${where} AND s.retention_until IS NOT NULL AND ${condition} GROUP BY 1, 2, 3`;
    const cells = await jsonRows<Cell>(
      scope.tx,
      Prisma.sql`SELECT ${GROUP_COLUMNS[groupBy]}, period, s.count, coalesce(h.count, 0) AS held
        FROM (${tally(Prisma.sql`true`)}) s LEFT JOIN (${tally(HELD)}) h USING (id, action, period)
        LEFT JOIN policies p ON p.id = s.id LEFT JOIN departments d ON d.id = s.id ORDER BY 4 DESC, 1`,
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
