export { CombinedManipulator } from './combined.js';
export {
  BindableRotateManipulator,
  BindableTranslateManipulator,
  Manipulator,
  RotateManipulator,
  TranslateManipulator,
} from './manipulators.js';
