export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f7f4ee, #14131a);
  --card: light-dark(#fff, #1e1d27);
  --ink: light-dark(#201c2b, #ece9f3);
  --quiet: light-dark(#625d6e, #a7a2b6);
  --rule: light-dark(#e4dfd5, #33313f);
  --blue: light-dark(#1d5cb4, #8db8ff);
  --violet: light-dark(#7a37b8, #cfa6ff);
  --teal: light-dark(#086a78, #6fd3e0);
  --amber: light-dark(#8a5200, #f2bd62);
  --green: light-dark(#186b39, #7fdb9f);
  --red: light-dark(#b0262d, #ff9d9d);
  --tone: var(--quiet);
  --serif: Charter, 'Iowan Old Style', Georgia, serif;
}
.OBSERVATION { --tone: var(--blue) }
.INTERPRETATION, .spentUsd, .RESEARCH { --tone: var(--violet) }
.PLAN, .treasurySol { --tone: var(--teal) }
.DOUBT, .stalled, .paused, .pending, mark, .outside { --tone: var(--amber) }
.DECISION, .awake, .incomeSol, .COMMIT, ins { --tone: var(--green) }
.halted, del { --tone: var(--red) }
.state, .kind, .outside, mark, ins, del, .summary .why, .refusal, .step.DECISION.by-platform > div {
  background: color-mix(in srgb, var(--tone) 10%, var(--card));
}

* { box-sizing: border-box; margin: 0; min-width: 0 }
body { background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font: 700 clamp(1.6rem, 4vw, 2.3rem)/1.15 var(--serif) }
h2, h3 { font-size: 1rem }
a { color: var(--blue); text-underline-offset: .15em }
code { font: .85em ui-monospace, monospace }
mark, ins, del { color: var(--tone); border-radius: .25rem }
mark { padding: .1rem .3rem }
:focus-visible { outline: 2px solid var(--blue); outline-offset: 2px }
.wide { max-width: 72rem; margin-inline: auto; padding-inline: 1rem }
.narrow { max-width: 44rem; margin-inline: auto; display: grid; gap: .8rem }
.narrow h2 { font: 700 1.3rem var(--serif); margin-top: 1rem }
.quiet, footer, .about, time[title] { color: var(--quiet); font-size: .875rem; font-weight: 400 }
.words { white-space: pre-line }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: .9rem; padding: 1rem; overflow: hidden }
.nothing { color: var(--quiet); padding: 2rem 0 }
main { padding-block: 1.5rem; min-height: 70vh }
footer { padding-block: 1rem 2rem }

.top { border-bottom: 1px solid var(--rule) }
.top > div { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: center; justify-content: space-between }
.banner { background: var(--ink); color: var(--page); font-size: .8rem; padding: .25rem 1rem; text-align: center }
.brand { color: var(--ink); display: flex; gap: .5rem; align-items: center; font: 700 1.15rem var(--serif); padding-block: .6rem; text-decoration: none }
.brand img { width: 1.6rem; height: 1.6rem }
nav { display: flex; flex-wrap: wrap; gap: 0 clamp(.7rem, 3vw, 1.4rem) }
nav a { color: var(--quiet); font-size: .95rem; padding-block: .6rem; text-decoration: none; border-bottom: 2px solid transparent }
nav a:hover, nav a[aria-current=page] { color: var(--ink); border-color: currentColor }
.tabs { border-bottom: 1px solid var(--rule); font-weight: 600 }
.lead { display: flex; flex-wrap: wrap; gap: 1rem; align-items: end; justify-content: space-between; margin-bottom: 1.5rem }
.lead p { color: var(--quiet); max-width: 38rem; margin-top: .3rem }
form { display: flex; gap: .5rem; flex: 0 1 24rem }
input, button, .button { font: inherit; color: inherit; background: var(--card); border: 1px solid var(--quiet); border-radius: .6rem; padding: .5rem .9rem; text-decoration: none }
input { flex: 1 }
button { background: var(--ink); color: var(--page); cursor: pointer; flex: none }
.pager { display: flex; gap: .5rem; justify-content: center; margin-top: 1.2rem }

.minds { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)) }
.mind { display: flex; flex-direction: column; gap: .8rem; position: relative }
.mind:hover { border-color: var(--quiet) }
.mind h2 a { color: inherit; font: 700 1.2rem var(--serif); text-decoration: none }
.mind h2 a::after { content: ''; position: absolute; inset: 0 }
.mind .figures { border-top: 1px solid var(--rule); margin-top: auto; padding-top: .7rem; justify-content: space-between }
.mind .why { color: var(--quiet); font-size: .95rem }
.who { display: flex; gap: .8rem; align-items: center }
.mind .who > div { flex: 1 }
.face { flex: none; width: 3rem; height: 3rem }
.face path { fill: none; stroke: #201c2b; stroke-width: 3; stroke-linecap: round }
.state { color: var(--tone); flex: none; font-size: .8rem; font-weight: 600; padding: .15rem .65rem; border-radius: 1rem; border: 1px solid }
.thought blockquote { font: 1.05rem/1.45 var(--serif); margin-bottom: .3rem; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 4; overflow: hidden }
.figures { display: flex; flex-wrap: wrap; gap: .4rem 1.2rem }
.figures dt { color: var(--quiet); font-size: .8rem }
.figures dd, .amount { font-weight: 600; font-variant-numeric: tabular-nums }
progress { accent-color: var(--violet); width: 100% }

.summary { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: center; justify-content: space-between }
.summary .face { width: 4rem; height: 4rem }
.summary .figures { column-gap: clamp(1.2rem, 4vw, 2.2rem) }
.summary dd { font-size: clamp(1rem, 3vw, 1.3rem) }
.summary .why { flex-basis: 100%; padding: .7rem 1rem; border-radius: .7rem; border-left: 4px solid var(--tone) }
.charts { display: grid; gap: 1rem; grid-template-columns: repeat(3, 1fr); margin-block: 1.3rem 1rem }
.chart { padding: .8rem 1rem }
.chart figcaption, .chart p { display: flex; flex-wrap: wrap; justify-content: space-between; font-size: .875rem }
.chart p { font-size: .75rem }
.chart svg { display: block; width: 100%; height: 3.8rem; margin-block: .4rem }
.area { fill: var(--tone); opacity: .14 }
.line { fill: none; stroke: var(--tone); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.chart rect { fill: var(--tone); opacity: 0 }
.chart rect:hover { opacity: .15 }
.columns { display: grid; gap: 1.5rem; grid-template-columns: 1fr 19rem; align-items: start }
.side, .items { display: grid; gap: 1rem }
.side { font-size: .875rem; margin-top: .6rem }
.about { margin-block: .8rem }
.legend { margin-block: .5rem }
.legend dt { font-weight: 600; margin-top: .6rem }
.legend dd { color: var(--quiet); margin-top: .1rem }

.tick { display: grid; gap: .7rem }
.tick.COMMIT, .tick.RESEARCH { border-left: 4px solid var(--tone) }
.tick.notice { border-style: dashed }
.tick > header { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline }
.tick > header time { margin-left: auto }
.steps { display: grid; gap: .55rem; list-style: none; padding: 0 }
.step { display: grid; gap: .2rem .7rem; grid-template-columns: 9.6rem 1fr; align-items: baseline; font-size: .95rem }
.step.by-model .words, .prose { font: 1.05rem/1.5 var(--serif) }
.step.DECISION.by-platform > div { font-weight: 600; border-radius: .4rem; padding: .25rem .6rem }
.step a { font-size: .875rem; white-space: nowrap }
.kind { color: var(--tone); font-size: .7rem; font-weight: 700; letter-spacing: .03em; padding: .15rem .5rem; border-radius: .4rem; justify-self: start; white-space: nowrap }
.kind svg { width: .85rem; height: .85rem; margin-right: .35rem; vertical-align: -.18rem; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.refusal { border-radius: .4rem; margin-top: .3rem; padding: .4rem .6rem .4rem 1.6rem; line-height: 1.7 }
.outside { color: var(--tone); font-size: .75rem; font-weight: 600; padding: .1rem .45rem; border-radius: .4rem; border: 1px dashed; white-space: nowrap }
.sources { color: var(--quiet); font-size: .875rem }
summary { cursor: pointer; padding-block: .15rem }
.genome { border-top: 1px solid var(--rule); font: .875rem/1.6 ui-monospace, monospace; margin-top: .6rem; padding-top: .6rem }
.genome .words { white-space: pre-wrap }
.scrolls { overflow-x: auto; padding: .3rem 1rem }
table { border-collapse: collapse; width: 100%; font-size: .925rem; overflow-wrap: normal }
th { color: var(--quiet); font-size: .8rem; text-align: left }
th, td { padding: .5rem .8rem .5rem 0; vertical-align: top }
td { border-top: 1px solid var(--rule) }
td a code { overflow-wrap: anywhere }

@media (max-width: 56rem) { .columns { grid-template-columns: 1fr } }
@media (max-width: 40rem) {
  .step { grid-template-columns: 1fr }
  .tabs { gap: 0; justify-content: space-between }
  .tabs a { font-size: .85rem }
  .charts { gap: .5rem }
  .chart { padding: .5rem }
  .chart figcaption { flex-direction: column; font-size: .75rem }
  .chart svg { height: 2.4rem; margin-bottom: 0 }
  .chart p { display: none }
  .tick > header p { order: 1; flex-basis: 100% }
}
@media (prefers-reduced-motion: no-preference) {
  .arrived { animation: arrive 1.2s }
  @keyframes arrive { from { opacity: 0; translate: 0 -.5rem } }
}
`;
