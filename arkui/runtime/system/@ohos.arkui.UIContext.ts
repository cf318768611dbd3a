/** The classes of `UIContext` that apps construct or extend. */
import { UIContext } from '../navigation/ui-context';

export { FrameCallback, UIContext } from '../navigation/ui-context';
export { cosmetic as TextMenuController } from '../host/gap';

/** A helper that an app constructs itself acts on the current window. */
function helper(get: (context: UIContext) => unknown): unknown {
  return function (): unknown {
    return get(new UIContext());
  };
}

export const PromptAction = helper((context) => context.getPromptAction());
export const Router = helper((context) => context.getRouter());
export const MeasureUtils = helper((context) => context.getMeasureUtils());
