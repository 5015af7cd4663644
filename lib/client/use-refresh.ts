import { useQueryClient } from "@tanstack/react-query";
import { useCallback } from "react";

/** Reloads what is on screen. One change can move dates, counts and lists anywhere, so nothing narrower is safe. */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  return useCallback(() => client.invalidateQueries(), [client]);
}
