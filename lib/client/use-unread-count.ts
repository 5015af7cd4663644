import { useQuery } from "@tanstack/react-query";
import { queries } from "./api";

export const UNREAD_POLL_MS = 10_000;

export function useUnreadCount(): number {
  return useQuery(queries.notifications.unreadCount.queryOptions({ refetchInterval: UNREAD_POLL_MS })).data?.count ?? 0;
}
