/** The newest ruleset. A rule added after a release takes the next number as its `since`. */
export const LATEST_RULESET = 1;
