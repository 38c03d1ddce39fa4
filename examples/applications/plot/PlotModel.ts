import { DelegateCommand, ObservableCollection, ObservableObject } from 'viewport3d';

const SAMPLES = 81;
const DEFAULT_FREQUENCY = 4;

interface Formula {
  readonly name: string;
  /** Gives a height from -1 to 1. */
  readonly heightAt: (x: number, y: number) => number;
}

export class PlotModel extends ObservableObject {
  readonly formulas = new ObservableCollection<Formula>([
    { name: 'Ripple', heightAt: (x, y) => Math.cos(Math.hypot(x, y)) * Math.exp(-Math.hypot(x, y) / 6) },
    { name: 'Egg box', heightAt: (x, y) => 0.5 * Math.sin(x) * Math.sin(y) },
  ]);

  readonly resetCommand = new DelegateCommand(
    () => (this.frequency = DEFAULT_FREQUENCY),
    () => this.frequency !== DEFAULT_FREQUENCY,
  );

  private _formula = this.formulas.get(0);
  private _frequency = DEFAULT_FREQUENCY;

  get formula(): Formula {
    return this._formula;
  }

  set formula(value: Formula | null) {
    this._formula = value ?? this._formula;
    this.raisePropertyChanged('formula');
    this.raisePropertyChanged('heights');
  }

  get frequency(): number {
    return this._frequency;
  }

  set frequency(value: number) {
    this._frequency = value;
    this.raisePropertyChanged('frequency');
    this.raisePropertyChanged('heights');
    this.resetCommand.raiseCanExecuteChanged();
  }

  /** The heights of a square grid, row by row. */
  get heights(): Float64Array {
    const coordinate = (index: number) => this.frequency * ((4 * index) / (SAMPLES - 1) - 2);
    return Float64Array.from({ length: SAMPLES * SAMPLES }, (_, i) =>
      this.formula.heightAt(coordinate(i % SAMPLES), coordinate(Math.floor(i / SAMPLES))),
    );
  }
}
