const REMEDIES: Record<string, string> = {
  CredentialsProviderError: 'Sign in to AWS, or set AWS_PROFILE.',
  ExpiredTokenException: 'Sign in to AWS again.',
  AccessDeniedException: 'Your AWS identity needs that permission.',
};

/** An error with its causes and, where it is known, its remedy. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error.cause instanceof Error ? `(${explain(error.cause)})` : undefined;
  return [error.message || error.name, cause, REMEDIES[error.name]].filter(Boolean).join(' ');
}
