/** The ability delegator and the arguments of a test process. Outside one, there are neither. */
import { delegator } from './testing/delegator';
import { parameters } from './testing/process';

export function getAbilityDelegator(): object | null {
  return parameters ? delegator : null;
}

export function getArguments(): object | null {
  if (!parameters) return null;
  const { '-b': bundleName, '-s class': testCaseNames = '', '-s unittest': testRunnerClassName } = parameters;
  return { bundleName, parameters: { ...parameters }, testCaseNames, testRunnerClassName };
}
