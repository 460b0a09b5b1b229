export const TERMS: [term: string, meaning: string][] = [
  [
    'Core',
    'One of the parts of the processor (CPU) that do the work. Cores of one kind form groups, and each group has a chart.',
  ],
  [
    'Kinds of core',
    'Efficiency cores are the slowest and use the least power. Performance cores are faster, and Super cores are the fastest. Not every Mac has every kind.',
  ],
  ['Active', 'The share of the time that the cores were working.'],
  ['Speed', 'How fast the cores ran, in gigahertz (GHz). 1 GHz is 1,000 MHz.'],
  [
    'Power',
    'The electricity in use, in watts (W). More power means more heat, and a shorter time on battery.',
  ],
  ['Process', 'A running app, or a program that works behind the scenes.'],
  ['Thread', 'One strand of a process’s work. A thread runs on one core at a time.'],
  ['Priority', 'How urgent macOS takes a process’s work to be. Background work gives way to other work.'],
  ['GPU', 'The graphics processor.'],
];
