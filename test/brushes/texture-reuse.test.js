import { expect, test, vi } from 'vitest';
import { DrawingBrush, GeometryDrawing } from '../../src/paint/drawing/index.js';
import {
  ImageBrush,
  LinearGradientBrush,
  RadialGradientBrush,
  TranslateTransform,
} from '../../src/paint/brushes/index.js';
import { Rect } from '../../src/math/index.js';
import { paintBrush } from '../../src/paint/textures/brush-paint.js';

// These tests are about the size and reuse of textures, so the content is left blank.
const painter = {
  key: '',
  isBeingDrawn: () => false,
  record: (content, transform, width, height) => ({ width, height, steps: [], hasViewports: false }),
};
const textureOf = (brush, diagonal, uvBounds = new Rect(0, 0, 1, 1)) =>
  paintBrush(brush, () => ({ uvBounds, diagonal, contentPainter: painter })).textured.texture;
const sizeOf = ({ width, height }) => [width, height];
const bitmap = (width, height) => ({ width, height, data: new Uint8Array(4 * width * height) });
const drawingBrush = (options) =>
  new DrawingBrush({ drawing: new GeometryDrawing('Red', null, 'M0,0 H1 V1 Z'), ...options });

test('a linear gradient has the next power of two texels, counting two for its ends, and at most 1024', () => {
  const brush = new LinearGradientBrush('Red', 'Blue', 0);
  expect([126, 127, Infinity].map((diagonal) => textureOf(brush, diagonal).width)).toEqual([128, 256, 1024]);
});

test("an intermediate has its share of the mesh's diagonal; tiled, rounded up to a power of two", () => {
  expect(sizeOf(textureOf(new RadialGradientBrush('Red', 'Blue'), 200.7))).toEqual([200, 200]);
  expect(sizeOf(textureOf(drawingBrush({ viewport: '0,0,0.5,0.25' }), 200))).toEqual([100, 50]);
  expect(sizeOf(textureOf(drawingBrush({ viewport: '0,0,0.5,0.25', tileMode: 'Tile' }), 200))).toEqual([
    128, 64,
  ]);
  expect(sizeOf(textureOf(drawingBrush(), Infinity))).toEqual([2048, 2048]);
});

test('an intermediate holds only the part of its tile that the mesh uses', () => {
  expect(sizeOf(textureOf(drawingBrush({ viewport: '0,0,1000,1000' }), 100))).toEqual([101, 101]);
});

test('a bitmap keeps its texels unless it is tiled, and never asks about the view', () => {
  const diagonal = vi.fn();
  const target = () => Object.defineProperty({ uvBounds: Rect.unit }, 'diagonal', { get: diagonal });
  const sizes = ['None', 'Tile'].map((tileMode) =>
    sizeOf(paintBrush(new ImageBrush({ imageSource: bitmap(5, 8), tileMode }), target).textured.texture),
  );
  expect(sizes).toEqual([
    [5, 8],
    [8, 8],
  ]);
  expect(diagonal).not.toHaveBeenCalled();
});

test.each([
  ['linear', () => new LinearGradientBrush('Red', 'Blue', 0)],
  ['radial', () => new RadialGradientBrush('Red', 'Blue')],
  ['image', () => new ImageBrush(bitmap(4, 4))],
  ['drawing', drawingBrush],
])('a %s brush keeps its texture on another mesh, and when it fades', (_, make) => {
  const brush = make();
  const first = textureOf(brush, 100);
  expect(textureOf(brush, 100.5, new Rect(3, 3, 7, 7))).toBe(first);
  brush.opacity = 0.5;
  expect(textureOf(brush, 100)).toBe(first);
});

test('scrolling a tiled drawing repaints nothing, and recolouring it does', () => {
  const brush = drawingBrush({ tileMode: 'Tile', transform: new TranslateTransform() });
  const first = textureOf(brush, 100);
  brush.transform.x = 0.3;
  expect(textureOf(brush, 100)).toBe(first);
  brush.drawing.brush.color = 'Blue';
  expect(textureOf(brush, 100)).not.toBe(first);
});

test('a camera that moves until a large mesh is twice the size repaints it four times', () => {
  const brush = new RadialGradientBrush('Red', 'Blue');
  const textures = new Set(Array.from({ length: 513 }, (_, step) => textureOf(brush, 512 + step)));
  expect(textures.size).toBe(5);
});

test('a texture is let go once a few frames have not used it', () => {
  const brush = new RadialGradientBrush('Red', 'Blue');
  const inNewFrame = (diagonal) =>
    paintBrush(brush, () => ({ uvBounds: Rect.unit, diagonal, round: {} })).textured.texture;
  const first = inNewFrame(10);
  inNewFrame(11);
  expect(inNewFrame(10)).toBe(first);
  for (let diagonal = 12; diagonal < 20; diagonal++) inNewFrame(diagonal);
  expect(inNewFrame(10)).not.toBe(first);
});
