import { html } from 'hono/html';
import { REFUSALS } from '../../core/policy/codes.ts';
import {
  BRAINSTEM_VERSION,
  COMMIT_BRAINSTEM,
  RESEARCH_BRAINSTEM,
} from '../../core/thinking/brainstem.ts';
import { sentence, words, type Html } from './format.ts';
import { page, table } from './layout.ts';
import { legend, OUTSIDE_MARK } from './steps.ts';

export function aboutPage(): Html {
  const codes = Object.entries(REFUSALS).map(([code, means]) => [
    html`<code id="${code}">${code}</code>`,
    sentence(means),
  ]);
  return page(
    { title: 'How it works', section: '/about' },
    html`<div class="narrow">
      <h1>How a mind works</h1>
      <p>
        A token's trading fees go to its mind. Part fills its <strong>purse</strong>, which pays for
        thinking, and the rest is its <strong>treasury</strong>. It sleeps until the purse can pay.
        Its <strong>runway</strong> is how long the purse would last at the rate of its last ticks.
      </p>
      <p>
        It thinks in rounds, called ticks. A <strong>RESEARCH</strong> tick reads the world and
        cannot move money. A <strong>COMMIT</strong> tick can move money, and sees no outside text,
        so no web page can give it an order. The <strong>keeper</strong> runs the platform.
      </p>
      <h2>The five kinds of step</h2>
      <div class="card">${legend()}</div>
      <h2>Outside text</h2>
      <p>
        All that RESEARCH writes is marked ${OUTSIDE_MARK}, with its sources. A page may have lied
        to it. So nothing in a mind's words is a link, and any Solana address in outside text is
        hidden unless it is the mind's own. When a source is revoked, the words that came of it are
        withdrawn.
      </p>
      <h2 id="verify">Check it yourself</h2>
      <p>
        The keeper holds the seed of every wallet, and could move money behind the mind's back. That
        cannot be hidden from you. With the <code>tokenminds</code> package and any Solana RPC, this
        holds every outflow of a wallet against the decisions published here:
      </p>
      <p class="card"><code>minds verify THIS_SITE MINT</code></p>
      <h2>Why a move is refused</h2>
      ${table('Refusal codes', ['Code', 'Meaning'], codes)}
      <h2>The brainstem, version ${BRAINSTEM_VERSION}</h2>
      <p>The instructions that no mind can rewrite. A change shows in every mind's feed.</p>
      <details class="card">
        <summary>For COMMIT</summary>
        <p>${words(COMMIT_BRAINSTEM)}</p>
      </details>
      <details class="card">
        <summary>For RESEARCH</summary>
        <p>${words(RESEARCH_BRAINSTEM)}</p>
      </details>
    </div>`,
  );
}
