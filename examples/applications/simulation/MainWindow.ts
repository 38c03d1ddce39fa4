import {
  CompositionTarget,
  DispatcherTimer,
  type ModelVisual3D,
  Random,
  type RenderingEventArgs,
  SphereVisual3D,
  type TextBlock,
  TranslateTransform3D,
  Window,
} from 'viewport3d';

const RADIUS = 0.25;
const WALL = 3 - RADIUS;
const GRAVITY = 9.8;
/** The share of its speed that a ball keeps in a bounce. */
const RESTITUTION = 0.85;
const MAX_BALLS = 60;
const COLORS = ['Tomato', 'Gold', 'MediumSeaGreen', 'DodgerBlue', 'Orchid'];

class Ball {
  readonly position = new TranslateTransform3D(0, 0, 4);
  private vz = 0;

  constructor(
    private vx: number,
    private vy: number,
  ) {}

  step(seconds: number): void {
    const { position } = this;
    this.vz -= GRAVITY * seconds;
    if (Math.abs(position.offsetX + this.vx * seconds) > WALL) this.vx *= -RESTITUTION;
    if (Math.abs(position.offsetY + this.vy * seconds) > WALL) this.vy *= -RESTITUTION;
    if (position.offsetZ + this.vz * seconds < RADIUS) this.vz *= -RESTITUTION;
    position.offsetX += this.vx * seconds;
    position.offsetY += this.vy * seconds;
    position.offsetZ += this.vz * seconds;
  }
}

export class MainWindow extends Window {
  declare ballGroup: ModelVisual3D;
  declare countLabel: TextBlock;

  private readonly random = new Random(1);
  private readonly timer = new DispatcherTimer({ interval: 0.1 });
  private balls: Ball[] = [];
  private lastTime = 0;

  constructor() {
    super();
    this.initializeComponent();
    this.timer.tick.add(this.dropBall, this);
    this.timer.start();
    CompositionTarget.rendering.add(this.onRendering, this);
  }

  Clear_Click(): void {
    this.balls = [];
    this.ballGroup.children.clear();
    this.countLabel.text = '0 balls';
    this.timer.start();
  }

  private dropBall(): void {
    const speed = () => 5 * this.random.nextDouble() - 2.5;
    const ball = new Ball(speed(), speed());
    const fill = COLORS[this.random.next(COLORS.length)];
    this.ballGroup.children.add(new SphereVisual3D({ radius: RADIUS, fill, transform: ball.position }));
    this.balls.push(ball);
    this.countLabel.text = `${this.balls.length} ${this.balls.length === 1 ? 'ball' : 'balls'}`;
    if (this.balls.length === MAX_BALLS) this.timer.stop();
  }

  private onRendering(sender: unknown, e: RenderingEventArgs): void {
    for (const ball of this.balls) ball.step(e.renderingTime - this.lastTime);
    this.lastTime = e.renderingTime;
  }
}
