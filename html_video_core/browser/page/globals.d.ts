/** The date of the first frame, in milliseconds since 1970. */
declare const PAGE_EPOCH: number;
