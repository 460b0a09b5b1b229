export const START_IN_RECOVERY =
  'Shut down, start up in macOS Recovery (hold the power button on a Mac with Apple silicon, or Command-R on an Intel Mac)';
