import { guarded, serve } from "@/lib/api/implementer";
import { listDepartments } from "@/lib/services/people/departments";
import { readMe } from "@/lib/services/people/read-me";

export const peopleRouter = {
  me: { get: guarded.me.get.handler(serve(readMe)) },
  departments: { list: guarded.departments.list.handler(serve(listDepartments)) },
};
