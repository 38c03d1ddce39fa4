// The syntax of the option `cut`.

/** One or more cuts, such as "x=0.5", "z=50%" or "x<2, y>0". With `<` or `>`, the side that is named stays. */
export type CutOption = string | readonly string[];

/** One plane of the option `cut`. */
export interface Cut {
  readonly text: string;
  /** 0 for x, 1 for y and 2 for z. */
  readonly axis: number;
  /** 1 if the side with the greater coordinates stays, -1 if the other side stays, and 0 if the view decides. */
  readonly side: number;
  readonly value: number;
  /** Whether the value is a percentage of the model's extent. */
  readonly isPercent: boolean;
}

/** The end of the error message "It must be ...". */
export const CUT_SYNTAX = 'a plane such as x=0.5 or z=50%, or the side that stays, such as x<0.5 or y>2';

const CUT = /^([xyz])\s*(?:([<>])=?|=)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)\s*(%?)$/i;

/** The planes of the option, or undefined if it is not well formed. */
export function cutsFrom(option: unknown): Cut[] | undefined {
  const cuts: Cut[] = [];
  for (const item of [option].flat()) {
    if (typeof item !== 'string') return undefined;
    for (const text of item.trim().split(/\s*[,;]\s*|\s+(?=[xyz])/i)) {
      const [, axis, side, value, percent] = CUT.exec(text) ?? [];
      if (!axis) return undefined;
      cuts.push({
        text,
        axis: 'xyz'.indexOf(axis.toLowerCase()),
        side: side === '>' ? 1 : side === '<' ? -1 : 0,
        value: Number(value),
        isPercent: percent === '%',
      });
    }
  }
  return cuts;
}
