import { enumeration, type ValueType } from '../../properties/index.js';

const WEIGHTS = {
  Thin: 100,
  ExtraLight: 200,
  UltraLight: 200,
  Light: 300,
  Normal: 400,
  Regular: 400,
  Medium: 500,
  DemiBold: 600,
  SemiBold: 600,
  Bold: 700,
  ExtraBold: 800,
  UltraBold: 800,
  Black: 900,
  Heavy: 900,
  ExtraBlack: 950,
  UltraBlack: 950,
};
const weightName = enumeration('FontWeight', Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]);

/** From 1 to 999, or a name such as Bold, which is 700. */
export const fontWeight: ValueType<number, number | string> = {
  typeName: 'FontWeight',
  choices: weightName.choices,
  from: (input) =>
    +input >= 1 && +input <= 999 ? +input : WEIGHTS[weightName.from(input as keyof typeof WEIGHTS)],
};
