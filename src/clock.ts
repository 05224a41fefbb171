/** Passed in wherever the date matters, so that tests and `--today` can set it. */
export type Clock = () => Date;
