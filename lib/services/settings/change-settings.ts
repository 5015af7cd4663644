import type { Impact } from "@/lib/contract/impact";
import type { Paging } from "@/lib/contract/paging";
import type { Settings, SettingsChange } from "@/lib/contract/settings";
import { changesBetween, withChanges } from "@/lib/domain/changes";
import { invalidField } from "@/lib/domain/errors";
import { matchKey } from "@/lib/domain/match-keys";
import { counted } from "@/lib/domain/text";
import { Prisma } from "@/lib/platform/generated/client";
import type { Actor } from "@/lib/services/actor";
import { appendEntry } from "@/lib/services/audit/append-entry";
import { requireFreeOrganizationName } from "@/lib/services/organizations/organization-name";
import { alikeRecords } from "@/lib/services/retention/alike-records";
import {
  describeImpact,
  measureImpact,
  shorteningUnconfirmed,
  type Tally,
} from "@/lib/services/retention/measure-impact";
import { queueRecalculation } from "@/lib/services/retention/recalculation-run";
import { change, read, readAtOneMoment, type Scope } from "@/lib/services/scope";

function settingsOf<Source extends Partial<Settings>>(source: Source): Pick<Source, keyof Settings> {
  const { name, timeZone, fiscalYearEnd, academicYearEnd, trashDays, reviewRequired } = source;
  return { name, timeZone, fiscalYearEnd, academicYearEnd, trashDays, reviewRequired };
}

function proposed({ organization }: Scope, input: SettingsChange): Settings {
  return withChanges<Settings>(settingsOf(organization), settingsOf(input));
}

async function measureCalendar(scope: Scope, calendar: Settings): Promise<Tally> {
  const groups = await alikeRecords(
    scope,
    Prisma.sql`r.policy_id IN (SELECT id FROM policies
      WHERE rule @? '$.clauses[*] ? (@.cutoff == "fiscal_year" || @.cutoff == "academic_year")')`,
  );
  return measureImpact(scope, groups, { basis: (basis) => ({ ...basis, calendar }) });
}

export function getSettings(actor: Actor): Promise<Settings> {
  return read(actor, "membership", async ({ organization }) => settingsOf(organization));
}

export function previewSettings(actor: Actor, input: SettingsChange & Paging): Promise<Impact> {
  return readAtOneMoment(actor, "admin", async (scope) =>
    describeImpact(scope, await measureCalendar(scope, proposed(scope, input)), input),
  );
}

export function changeSettings(actor: Actor, input: SettingsChange): Promise<Settings & { runId?: string }> {
  return change(actor, "admin", async (scope) => {
    const { reason } = input;
    const next = proposed(scope, input);
    const changes = changesBetween(settingsOf(scope.organization), next);
    if (Object.keys(changes).length === 0) return next;
    if (changes.name) await requireFreeOrganizationName(scope.tx, next.name, actor.organizationId);

    const movesCalendar = Boolean(changes.fiscalYearEnd || changes.academicYearEnd);
    const tally = movesCalendar ? await measureCalendar(scope, next) : null;
    if (tally?.weakened) {
      const shortened = `This shortens the retention of ${counted(tally.weakened, "record")}.`;
      if (!reason) throw invalidField("reason", `${shortened} Give a reason.`);
      if (input.confirmShortening === false) throw shorteningUnconfirmed(tally);
    }

    await scope.tx.organization.update({
      where: { id: actor.organizationId },
      data: { ...next, nameKey: matchKey(next.name), calendarVersion: { increment: movesCalendar ? 1 : 0 } },
    });
    await appendEntry(scope, { kind: "settings.changed", data: { changes, reason } });
    if (!movesCalendar) return next;
    return {
      ...next,
      ...(await queueRecalculation(scope, { reason: `A new year end${reason ? `: ${reason}` : "."}` })),
    };
  });
}
