export const AWS_OPTIONS = {};
