/** A stretch of what someone wrote about a city. */
export interface Writing {
  text: string;
  source: string;
  url: string;
  /** The place that all of it is about, as in a guide's listing. */
  about?: string;
  isListing?: boolean;
  /** It stands under a heading such as "Stay safe". */
  isAdvice?: boolean;
}
