import { housekeepingRouter } from "./routers/housekeeping";
import { importsRouter } from "./routers/imports";
import { notificationsRouter } from "./routers/notifications";
import { peopleRouter } from "./routers/people";
import { jobsRouter, runsRouter } from "./routers/runs";

export const router = {
  notifications: notificationsRouter,
  runs: runsRouter,
  jobs: jobsRouter,
  ...peopleRouter,
  ...importsRouter,
  ...housekeepingRouter,
};
