/** Keeps a page fresh with what the server rendered, and builds no markup of its own. */
export const LIVE_SCRIPT = `
const withoutTimes = (node) => node.textContent.replace(/just now|\\d+ \\w+ ago/g, '');

function merge(region, fresh) {
  const kept = new Map([...region.children].map((child) => [child.id || withoutTimes(child), child]));
  const wanted = [...fresh.children].map((child) => {
    const old = kept.get(child.id || withoutTimes(child));
    if (!old && child.id) child.classList.add('arrived');
    if (!old || !old.textContent || withoutTimes(old) !== withoutTimes(child)) return child;
    // An unchanged item stays, with its focus, its selection and its open sources.
    const times = child.querySelectorAll('time');
    old.querySelectorAll('time').forEach((time, index) => (time.textContent = times[index].textContent));
    return old;
  });
  for (const child of [...region.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (region.children[index] !== child) region.insertBefore(child, region.children[index] ?? null);
  });
}

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => undefined);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const region of regions) merge(region, fresh.getElementById(region.id));
}

const regions = document.querySelectorAll('[data-live]');
if (regions.length > 0) {
  setInterval(refresh, 15000);
  document.addEventListener('visibilitychange', refresh);
}
`;
