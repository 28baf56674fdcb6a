/** Marks all text that neither the keeper nor the platform wrote. */
export const OUTSIDE = 'OUTSIDE';

export const never = () => new Promise(() => undefined);
export const broken = (code) => Object.assign(new Error(`${OUTSIDE} ${code}`), { code });
export const json = (body, status = 200, headers = {}) => ({
  status,
  headers,
  text: JSON.stringify(body),
});
