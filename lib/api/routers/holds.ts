import { guarded, serve } from "@/lib/api/implementer";
import { addToHold, editHold, removeFromHold } from "@/lib/services/holds/change-hold";
import { placeHold } from "@/lib/services/holds/place-hold";
import { getHold, getHoldHistory, listHolds } from "@/lib/services/holds/read-holds";
import { previewRelease, releaseHold } from "@/lib/services/holds/release-hold";

const { holds } = guarded;

export const holdsRouter = {
  list: holds.list.handler(serve(listHolds)),
  place: holds.place.handler(serve(placeHold)),
  get: holds.get.handler(serve(getHold)),
  edit: holds.edit.handler(serve(editHold)),
  addRecords: holds.addRecords.handler(serve(addToHold)),
  removeRecords: holds.removeRecords.handler(serve(removeFromHold)),
  previewRelease: holds.previewRelease.handler(serve(previewRelease)),
  release: holds.release.handler(serve(releaseHold)),
  history: holds.history.handler(serve(getHoldHistory)),
};
