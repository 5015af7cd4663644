import { guarded, serve } from "@/lib/api/implementer";
import { bulkEditRecords, previewBulkEdit } from "@/lib/services/records/bulk-edit";
import { deleteDraft } from "@/lib/services/records/delete-draft";
import { editRecord } from "@/lib/services/records/edit-record";
import { fileRecord } from "@/lib/services/records/file-records";
import { countGaps, listRecords } from "@/lib/services/records/list-records";
import { confirmManualDate, publishRecord } from "@/lib/services/records/publish-record";
import { getRecord, getRecordHistory } from "@/lib/services/records/read-records";
import { explainRecord } from "@/lib/services/retention/explain-record";

const { records } = guarded;

export const recordsRouter = {
  list: records.list.handler(serve(listRecords)),
  create: records.create.handler(serve(fileRecord)),
  get: records.get.handler(serve(getRecord)),
  edit: records.edit.handler(serve(editRecord)),
  delete: records.delete.handler(serve(deleteDraft)),
  publish: records.publish.handler(serve(publishRecord)),
  confirmManualDate: records.confirmManualDate.handler(serve(confirmManualDate)),
  explain: records.explain.handler(serve(explainRecord)),
  history: records.history.handler(serve(getRecordHistory)),
  previewBulkEdit: records.previewBulkEdit.handler(serve(previewBulkEdit)),
  bulkEdit: records.bulkEdit.handler(serve(bulkEditRecords)),
  gaps: records.gaps.handler(serve(countGaps)),
};
