import { LIVE_SCRIPT } from './live.ts';
import { STYLE } from './style.ts';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><rect width="48" height="48" rx="17" fill="#f2b84b"/><path d="M17 20v6M31 20v6M19 32q5 4 10 0" fill="none" stroke="#201c2b" stroke-width="4" stroke-linecap="round"/></svg>`;

export const ASSETS = [
  { path: '/site.css', type: 'text/css; charset=utf-8', text: STYLE },
  { path: '/live.js', type: 'text/javascript; charset=utf-8', text: LIVE_SCRIPT },
  { path: '/icon.svg', type: 'image/svg+xml', text: ICON },
];
