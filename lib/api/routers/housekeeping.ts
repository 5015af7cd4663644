import { guarded, serve } from "@/lib/api/implementer";
import { diagnose } from "@/lib/services/doctor/diagnose";
import { changeHousekeeping, overrideClass } from "@/lib/services/housekeeping/change-settings";
import { dryRunPass, readHousekeeping } from "@/lib/services/housekeeping/read-status";
import { orderRebuild } from "@/lib/services/retention/drift";

const { housekeeping, doctor } = guarded;

export const housekeepingRouter = {
  housekeeping: {
    get: housekeeping.get.handler(serve(readHousekeeping)),
    change: housekeeping.change.handler(serve(changeHousekeeping)),
    override: housekeeping.override.handler(serve(overrideClass)),
    dryRun: housekeeping.dryRun.handler(serve(dryRunPass)),
  },
  doctor: { get: doctor.get.handler(serve(diagnose)), rebuild: doctor.rebuild.handler(serve(orderRebuild)) },
};
