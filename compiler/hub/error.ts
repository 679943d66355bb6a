/** A download that cannot go on. Its message is for the user, and nothing has been written. */
export class HubError extends Error {}
