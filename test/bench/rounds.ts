// The tool calls of each reply of a tick. No two memories are alike, so each is kept.

const publish = [
  'publish',
  {
    observations: ['treasury', 'income', 'purse'],
    steps: [
      { kind: 'INTERPRETATION', text: 'Income is steady, and the treasury can spare a little.' },
      { kind: 'PLAN', text: 'Pay Ada for the artwork that she delivered this week.' },
    ],
  },
];
const remember = () => ['remember', { text: `Ada was paid for artwork ${Math.random()}.` }];
const pay = ['pay', { payee: 'ada', amount: '0.01' }];

/** COMMIT plans, remembers and pays: in one reply, as it is asked to, or in three. */
export const ONE_ROUND = () => [[publish, remember(), pay]];
export const THREE_ROUNDS = () => [[publish], [remember()], [pay]];

/** RESEARCH recalls, reads its record, recalls twice more, publishes, and sends an errand. */
export const SIX_ROUNDS = () => [
  [['recall', { words: 'volume listing exchange' }]],
  [['read_record', { ticks: 5 }]],
  [['recall', { words: 'holders reward promised' }]],
  [['recall', { words: 'community forum doubted' }]],
  [publish, remember()],
  [
    ['send_errand', { question: 'What have my ticks cost so far?' }],
    ['finish', { decision: 'Keep watching the volume.' }],
  ],
];
