import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useRefresh } from "./use-refresh";

/** A change that needs no form. It reloads the screen, and shows `success` or the refusal as a toast. */
export function useAction<Result, Input = void>(
  action: (input: Input) => Promise<Result>,
  success?: string | ((result: Result) => string),
): UseMutationResult<Result, Error, Input> {
  const refresh = useRefresh();
  return useMutation({
    mutationFn: (input: Input) => action(input),
    onSuccess: (result) => {
      if (success) toast.success(typeof success === "string" ? success : success(result));
    },
    onError: (error) => toast.error(error.message, { duration: 15_000 }),
    onSettled: refresh,
  });
}
