import { counted } from "@/lib/domain/text";

type Transfer = { number: number; archive: string };

export const CERTIFICATE_ENTRIES = {
  "certificate.issued": ({
    number,
    of,
    records,
  }: {
    number: number;
    of: string;
    records: number;
    bundleSha256: string;
  }) => `issued certificate ${number}, of the ${of} of ${counted(records, "record")}`,
  "transfer.prepared": ({ number, archive }: Transfer, count: number) =>
    `prepared transfer ${number}, of ${counted(count, "record")} to ${archive}`,
  "transfer.downloaded": ({ number }: Transfer) => `downloaded the bag of transfer ${number}`,
  "transfer.left_out": ({ number }: Transfer, count: number) =>
    `left ${counted(count, "record")} out of transfer ${number}`,
  "transfer.canceled": ({ number }: Transfer) => `canceled transfer ${number}`,
  "record.transferred": ({ archive }: Transfer & { receipt: object }, count: number) =>
    `recorded the receipt of ${counted(count, "record")} by ${archive}`,
};
