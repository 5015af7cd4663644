import { useQueryClient } from "@tanstack/react-query";
import { useCallback } from "react";

/**
 * Reloads what is on screen. One change can move dates, counts and lists anywhere, so nothing narrower is safe.
 * A preview is left alone: once its change is made, it asks about a version that is gone.
 */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  return useCallback(
    () => client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "preview" }),
    [client],
  );
}
